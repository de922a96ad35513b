/** Chooses the example that a release accepts, by checking each in a program that is generated around it. */
import { Analysis } from '../../document/analysis';
import { Operation } from '../../ir/operation';
import { printType } from '../../ir/print';
import { walk } from '../../ir/walk';
import type { Rules } from '../../semantics/rules';
import { entryOf } from './index';

export interface Example {
  readonly text: string;
  /** The example with all that it needs around it. */
  readonly program: string;
}

const KERNELS = 'gpu.module @kernels { gpu.func @scale(%data: memref<?xf32>) kernel { gpu.return } }';
const INIT = 'init { ^bb0(%a: memref<f32>): acc.yield %a : memref<f32> }';
const PAIR = '^bb0(%a: memref<f32>, %b: memref<f32>):';

/** The symbols that an example may use without defining them. */
const SYMBOLS = Object.entries({
  '@kernels::': KERNELS,
  '(@scratch)': `acc.private.recipe @scratch : memref<f32> ${INIT}`,
  '(@seeded)': `acc.firstprivate.recipe @seeded : memref<f32> ${INIT} copy { ${PAIR} acc.terminator }`,
  '(@sum)': `acc.reduction.recipe @sum : memref<f32> reduction_operator <add> ${INIT}
    combiner { ${PAIR} acc.yield %a : memref<f32> }`,
});

const AT_TOP = /^([!#]|gpu\.(module|binary) |func\.func |memref\.global |acc\.\w+\.recipe )/;

export function exampleOf(rules: Rules, name: string): Example | undefined {
  for (const text of entryOf(rules, name)?.examples ?? []) {
    const program = programAround(rules, text);
    if (isAccepted(analyse(rules, program))) return { text, program };
  }
  return undefined;
}

function programAround(rules: Rules, example: string): string {
  if (AT_TOP.test(example)) return example;
  if (example.startsWith('gpu.func ')) return `gpu.module @device {\n${example}\n}`;
  const symbols = SYMBOLS.flatMap(([mention, definition]) => (example.includes(mention) ? [definition] : []));
  const withParameters = (parameters: string): string =>
    [
      'module attributes {gpu.container_module} {',
      ...symbols,
      `${rules.op('func.func') ? 'func.func' : 'func'} @example(${parameters}) {`,
      example,
      'return\n}\n}',
    ].join('\n');
  const free = opsOf(analyse(rules, withParameters('')))
    .flatMap((op) => op.operands)
    .filter((use) => !use.value);
  return withParameters([...new Set(free.map(({ name, type }) => `${name}: ${printType(type)}`))].join(', '));
}

const isAccepted = (analysis: Analysis): boolean =>
  analysis.diagnostics().every(({ severity }) => severity !== 'error') && opsOf(analysis).every(isUnderstood);

/** What a release does not know draws no error from us, but would from its compiler. */
const isUnderstood = (op: Operation): boolean =>
  op.isParsed && !!op.definition && op.attributes.every(({ value }) => value.kind !== 'opaque-attr');

function analyse(rules: Rules, text: string): Analysis {
  const analysis = new Analysis(text, { rules: () => rules, release: { value: rules.release, origin: 'the file' } });
  analysis.finish();
  return analysis;
}

function opsOf(analysis: Analysis): Operation[] {
  const ops: Operation[] = [];
  walk(analysis.chunkAt(0).body, (item) => {
    if (item instanceof Operation) ops.push(item);
  });
  return ops;
}
