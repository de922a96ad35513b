/** `wgmma.mma_async`, a warpgroup's matrix multiply. */
import { quoteType } from '../../ir/print';
import { differ } from '../../ir/type-queries';
import type { Verifier } from '../../semantics/verifier';
import type { DialectBuilder } from '../builder';
import { keyword, members, optionalKeyword, resultType, shapeAttribute } from './queries';

export function registerWgmma(dialect: DialectBuilder): void {
  dialect.op('nvvm.wgmma.mma_async', { verify: verifyMultiply });
}

interface Family {
  /** A and B may be any two of these. */
  readonly inputs: readonly string[];
  readonly outputs: readonly string[];
  readonly k: number;
  readonly transposes?: true;
}

const FAMILIES: readonly Family[] = [
  { inputs: ['f16'], outputs: ['f16', 'f32'], k: 16, transposes: true },
  { inputs: ['bf16'], outputs: ['f16', 'f32'], k: 16, transposes: true },
  { inputs: ['tf32'], outputs: ['f32'], k: 8 },
  { inputs: ['e4m3', 'e5m2'], outputs: ['f16', 'f32'], k: 32 },
  { inputs: ['s8', 'u8'], outputs: ['s32'], k: 32 },
  { inputs: ['b1'], outputs: ['s32'], k: 256 },
];

function verifyMultiply(verifier: Verifier): void {
  const { op } = verifier;
  const registers = members(resultType(op)) ?? verifier.fail('expected results to be struct');
  const odd = registers.find((type) => differ(type, registers[0]));
  if (odd) verifier.fail(`all elements in struct must be same type but there is ${quoteType(odd)}`);

  const [a, b, d] = ['typeA', 'typeB', 'typeD'].map((name) => keyword(op, name));
  if (!FAMILIES.some(({ outputs }) => outputs.includes(d)))
    verifier.fail(`does not support the given output type ${d}`);
  if (d === 's32' && (keyword(op, 'scaleA') === 'neg' || keyword(op, 'scaleB') === 'neg')) {
    verifier.fail('has s32 output, scaleA and scaleB cannot be neg');
  }
  const family = FAMILIES.find(
    ({ inputs, outputs }) => inputs.includes(a) && inputs.includes(b) && outputs.includes(d),
  );
  if (!family) verifier.fail(`${d} += ${a} * ${b}, it is not supported.`);
  verifyShape(verifier, family, a);

  const [layoutA, layoutB] = [keyword(op, 'layoutA'), keyword(op, 'layoutB')];
  if (!family.transposes && (layoutA === 'col' || layoutB === 'row')) {
    verifier.fail(
      `given layouts layout_a = ${layoutA} and layout_b = ${layoutB} for input types ${a} and ${b} requires transpose. ` +
        'However, this is only supported for: f16 and bf16',
    );
  }
  const expected = shapeAttribute(op).n / (d === 'f16' ? 4 : 2);
  if (registers.length !== expected) {
    verifier.fail(`results ${expected}, however output struct has ${registers.length} elements`);
  }
  if (d !== 's32' && optionalKeyword(op, 'satfinite') === 'satfinite') {
    verifier.fail(` \`satfinite\` can be only used with s32 accumulator, however the current accumulator is ${d}`);
  }
}

function verifyShape(verifier: Verifier, family: Family, input: string): void {
  const { m, n, k } = shapeAttribute(verifier.op);
  if (m !== 64) verifier.fail("shape 'm' must be 64");
  if (k !== family.k) verifier.fail(`shape 'k' must be ${family.k} for input type ${input}`);
  const isInteger = family.outputs.includes('s32');
  if (n >= 8 && n <= 256 && n % (isInteger && n > 32 ? 16 : 8) === 0) return;
  verifier.fail(`has input type ${input} n is set to ${n}, it is not supported.`, {
    hint: `n must be a multiple of 8 up to 256${isInteger ? ', and of 16 above 32' : ''}.`,
  });
}
