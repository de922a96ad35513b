/** The linalg dialect: loop nests over tensors and buffers, which a kernel is before it is tiled and mapped to a GPU. */
import { identityMap } from '../../ir/affine-maps';
import { elementsOf, integerOf } from '../../ir/attribute-queries';
import type { Operation } from '../../ir/operation';
import { quoteType } from '../../ir/print';
import { notUnderstood } from '../../ir/problem';
import { differ, elementTypeOrSelf, isOpaque } from '../../ir/type-queries';
import type { Verifier, Verify } from '../../semantics/verifier';
import type { DialectBuilder, OpHooks, RegisterDialect } from '../builder';
import { GIVES_INDEX } from '../common/inferred-types';
import { verifyContraction, verifyContractMaps, verifyConvolution, verifyMatmulMaps } from './contractions';
import { verifyBroadcast, verifyMap, verifyReduce, verifySoftmax, verifyTranspose } from './dimension-ops';
import { sumOfProducts, unchanged } from './implied-bodies';
import { writtenMaps } from './indexing';
import { defaultMaps, type NamedOp, namedOps } from './named-ops';
import {
  bufferAccesses,
  extentsOf,
  initsOf,
  inputsOf,
  isContainer,
  readsInputsWritesInits,
  tensorResultsOf,
} from './operands';
import { registerRelayouts } from './relayout';
import { type LoopNest, structuredParent, verifyStructured, verifyYield } from './structured';
import {
  impliedBodies,
  parseElementwise,
  parseGeneric,
  parseNamed,
  parseOptionalMaps,
  parseRearrangement,
  parseWithPayload,
  parseYield,
} from './syntax';

interface StructuredOp extends Pick<OpHooks, 'parse' | 'accesses'> {
  readonly nest: (op: Operation) => LoopNest;
  /** Its own rules, which come before the shared ones. */
  readonly rules?: Verify;
}

const ENUMS = ['elementwise_kind', 'type_fn', 'unary_fn', 'binary_fn'];
const MEMOIZED_MAPS = 'linalg.memoized_indexing_maps';

export const registerLinalg: RegisterDialect = (dialect) => {
  const ops = structuredOps();
  for (const [name, op] of ops) registerStructured(dialect, name, op);
  registerFill(dialect, ops.get('fill') ?? notUnderstood());
  dialect.releases(19, 21).op('linalg.map', {
    verify(verifier) {
      const arity = verifier.op.operands.length - 1;
      verifyMap(verifier, arity);
      verifyStructured(verifier, loopsOfInit, arity);
    },
  });
  dialect.releases(22).trait('LinalgOp', (verifier) => {
    const refusal = impliedBodies.get(verifier.op.regions[0])?.newerRefusal;
    if (refusal) verifier.failPlain(`custom op '${verifier.op.name}' ${refusal}`, { since: 22 });
  });
  dialect.lacks(
    'linalg.matmul',
    'In the generic form, a named contraction must add the product of its inputs to its init',
  );
  dialect.op('linalg.yield', { parse: parseYield, verify: verifyYield });
  dialect.op('linalg.index', {
    ...GIVES_INDEX,
    verify(verifier) {
      const parent = structuredParent(verifier);
      const { loopCount } = (ops.get(parent.name.slice('linalg.'.length)) ?? notUnderstood()).nest(parent);
      const loop = integerOf(verifier.op.attribute('dim')) ?? notUnderstood();
      if (loop < loopCount) return;
      verifier.fail(
        `expected dim (${loop}) to be lower than the number of loops (${loopCount}) of the enclosing LinalgOp`,
      );
    },
  });
  dialect.op('linalg.softmax', {
    verify: verifySoftmax,
    inferredTypes: tensorResultsOf,
    accesses: readsInputsWritesInits,
  });
  registerRelayouts(dialect);
  for (const name of ENUMS) dialect.attribute(`linalg.${name}`, {});
  dialect.discardableAttribute('linalg.*', (verifier, _, name) => {
    if (name !== MEMOIZED_MAPS) verifier.failPlain(`attribute '${name}' not supported by the linalg dialect`);
  });
};

function registerStructured(dialect: DialectBuilder, name: string, structured: StructuredOp): void {
  const { parse, nest, rules, accesses = readsInputsWritesInits } = structured;
  dialect.op(`linalg.${name}`, {
    parse,
    accesses,
    inferredTypes: tensorResultsOf,
    verify(verifier) {
      rules?.(verifier);
      verifyStructured(verifier, nest);
      if (verifier.op.definition?.hasTrait('ContractionOpInterface')) verifyContraction(verifier);
    },
  });
}

function structuredOps(): Map<string, StructuredOp> {
  const ops = new Map<string, StructuredOp>([
    ['generic', { parse: parseGeneric, nest: genericNest, rules: verifyIterators }],
    ['elementwise', { parse: parseElementwise, nest: elementwiseNest }],
    [
      'map',
      {
        parse: (parser) => parseWithPayload(parser, undefined),
        nest: loopsOfInit,
        rules: (verifier) => verifyMap(verifier, verifier.op.operands.length),
      },
    ],
    ['reduce', { parse: (parser) => parseWithPayload(parser, 'dimensions'), nest: loopsOfInput, rules: verifyReduce }],
    [
      'transpose',
      { parse: (parser) => parseRearrangement(parser, 'permutation'), nest: loopsOfInit, rules: verifyTranspose },
    ],
    [
      'broadcast',
      { parse: (parser) => parseRearrangement(parser, 'dimensions'), nest: loopsOfInit, rules: verifyBroadcast },
    ],
    ['contract', CONTRACT],
  ]);
  for (const [name, named] of namedOps()) ops.set(name, fromNamed(named));
  return ops;
}

const loopsOfInit = (op: Operation): LoopNest => ({ loopCount: extentsOf(initsOf(op)[0] ?? notUnderstood()).length });

const loopsOfInput = (op: Operation): LoopNest => ({ loopCount: extentsOf(op.operands[0] ?? notUnderstood()).length });

const genericNest = (op: Operation): LoopNest => ({
  loopCount: (elementsOf(op.attribute('iterator_types')) ?? notUnderstood()).length,
  maps: writtenMaps(op),
});

function elementwiseNest(op: Operation): LoopNest {
  const { loopCount } = loopsOfInit(op);
  return { loopCount, maps: writtenMaps(op) ?? op.operands.map(() => identityMap(loopCount)) };
}

const CONTRACT: StructuredOp = {
  parse(parser) {
    if (!parseOptionalMaps(parser)) parser.failCustom("expected 'indexing_maps' attribute");
    parseNamed(parser, { inputCount: 2, body: sumOfProducts });
  },
  nest(op) {
    const maps = writtenMaps(op);
    return { maps, loopCount: maps?.at(-1)?.dimensions ?? notUnderstood() };
  },
  rules: verifyContractMaps,
  accesses: (op) => [...bufferAccesses(op.operands, 'read'), ...bufferAccesses(initsOf(op), 'write')],
};

function fromNamed(named: NamedOp): StructuredOp {
  const takesMaps = (op: Operation): boolean => op.definition?.declares('indexing_maps') === true;
  const accumulates = named.isPooling || named.body === sumOfProducts;
  return {
    parse(parser) {
      if (takesMaps(parser.draft.op)) parseOptionalMaps(parser);
      parseNamed(parser, named);
    },
    nest(op) {
      const usual = defaultMaps(op, named);
      return {
        loopCount: usual[0].dimensions,
        maps: writtenMaps(op, takesMaps(op) ? 'indexing_maps' : MEMOIZED_MAPS) ?? usual,
      };
    },
    rules(verifier) {
      if (named.windowed) verifyConvolution(verifier, named);
      else if (takesMaps(verifier.op)) verifyMatmulMaps(verifier, named);
    },
    accesses: (op) => [
      ...bufferAccesses(inputsOf(op).slice(0, named.isPooling ? 1 : undefined), 'read'),
      ...bufferAccesses(accumulates ? initsOf(op) : [], 'read'),
      ...bufferAccesses(initsOf(op), 'write'),
    ],
  };
}

/** The custom form spells the kinds of loops as strings, and the generic form as enums. */
function verifyIterators(verifier: Verifier): void {
  const { op } = verifier;
  const isStray = ({ kind }: { kind: string }): boolean =>
    kind !== 'opaque-attr' && (kind !== 'string' || op.form === 'generic');
  if (!elementsOf(op.attribute('iterator_types'))?.some(isStray)) return;
  verifier.fail("attribute 'iterator_types' failed to satisfy constraint: Iterator type should be an enum.", {
    code: 'invalid-attribute',
    since: op.form === 'generic' ? 16 : undefined,
  });
}

/** Up to LLVM 21 the value is converted to the element type. */
function registerFill(dialect: DialectBuilder, converting: StructuredOp): void {
  const verifyScalar = (verifier: Verifier): void => {
    const [inputs, inits] = [inputsOf(verifier.op), initsOf(verifier.op)];
    if (inputs.length !== 1 || inits.length !== 1) verifier.failPlain('expected op with 1 input and 1 output');
    if (isContainer(inputs[0].type)) verifier.failPlain('expected op with scalar input');
  };
  registerStructured(dialect, 'fill', { ...converting, rules: verifyScalar });
  registerStructured(dialect.releases(22), 'fill', {
    ...fromNamed({ inputCount: 1, body: unchanged }),
    rules(verifier) {
      verifyScalar(verifier);
      const [{ type }, init] = verifier.op.operands;
      const element = elementTypeOrSelf(init.type);
      if (isOpaque(init.type) || !differ(type, element)) return;
      verifier.fail(
        `expected fill value type (${quoteType(type)}) to match output element type (${quoteType(element)})`,
        {
          since: 22,
        },
      );
    },
  });
}
