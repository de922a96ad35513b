/** Translates conditions on a type. */

import type { TypePredicate } from '../schema';
import { floatKeyword } from './known-classes';
import { combine, type Rule, rangeOf, translateCondition, unknown } from './logic';
import { withoutNamespace } from './record-names';
import type { Scope } from './translation-scope';

/** `condition` is in normal form, with `$_self` as the type. */
export function translateTypeCondition(condition: string, scope: Scope): TypePredicate {
  return translateCondition(condition, RULES, scope);
}

/** Translates the rest of a call chain, such as `.isF32()`, whose start gave a type. */
export function translateTypeChain(chain: string, scope: Scope): TypePredicate {
  return translateTypeCondition(`$_self${chain}`, scope);
}

type Signedness = 'signless' | 'signed' | 'unsigned';

const INDEX: TypePredicate = { kind: 'builtinType', name: 'index' };
const FLOAT: TypePredicate = { kind: 'float' };
const SCALABLE: TypePredicate = { kind: 'scalable' };

const EMITC_INTEGER =
  [1, 8, 16, 32, 64].map((width) => `$_self.isInteger(${width})`).join('||') +
  '||$_self.isa<IndexType,emitc::OpaqueType,emitc::SignedSizeTType,emitc::SizeTType,emitc::PtrDiffTType>()';
const EMITC_FLOAT = '$_self.isF16()||$_self.isBF16()||$_self.isF32()||$_self.isF64()';
const SMT_VALUE = '$_self.isa<smt::BoolType,smt::BitVectorType,smt::ArrayType,smt::IntType,smt::SortType>()';

/** Functions that a dialect defines in C++, as conditions. What a container may hold is left to its dialect. */
const FUNCTIONS: ReadonlyMap<string, string> = new Map([
  ['emitc::isIntegerIndexOrOpaqueType', EMITC_INTEGER],
  ['emitc::isSupportedFloatType', EMITC_FLOAT],
  [
    'emitc::isSupportedEmitCType',
    `${EMITC_INTEGER}||${EMITC_FLOAT}||$_self.isa<emitc::PointerType,emitc::ArrayType,TupleType>()||` +
      '($_self.isa<RankedTensorType>()&&$_self.hasStaticShape())',
  ],
  ['smt::isAnyNonFuncSMTValueType', SMT_VALUE],
  ['smt::isAnySMTValueType', `${SMT_VALUE}||$_self.isa<smt::SMTFuncType>()`],
  ['tosa::isa_tosa_shape_type', '$_self.isa<tosa::shapeType>()'],
]);

const RULES: readonly Rule<TypePredicate>[] = [
  [
    /^\$_self\.isa<([\w:,]+)>\(\)$/,
    ([classNames], scope) =>
      combine(
        'or',
        classNames.split(',').map((name) => scope.classes.type(name, scope.namespace) ?? unknown(name, scope)),
      ),
  ],
  [
    /^\$_self\.(?:hasTrait|hasPromiseOrImplementsInterface)<([\w:]+)>\(\)$/,
    ([name]) => ({ kind: 'interface', name: withoutNamespace(name) }),
  ],
  [/^\$_self\.is(Signless|Signed|Unsigned)?Integer\((\d*)\)$/, ([signedness, width]) => integer(signedness, width)],
  [
    /^\$_self\.is(Signless)?Int(OrIndex)?(OrFloat)?\(\)$/,
    ([signedness, index, float]) =>
      combine('or', [integer(signedness, ''), ...(index ? [INDEX] : []), ...(float ? [FLOAT] : [])]),
  ],
  [
    /^fir::isa_complex\(\$_self\)$/,
    () =>
      combine('and', [
        { kind: 'builtinType', name: 'complex' },
        { kind: 'element', predicate: FLOAT },
      ]),
  ],
  [/^\$_self\.isIndex\(\)$/, () => INDEX],
  [/^\$_self\.isFloat\(\)$/, () => FLOAT],
  [
    /^\$_self\.is(\w+)\(\)$/,
    ([format]) => {
      const name = floatKeyword(format);
      return name === undefined ? undefined : { kind: 'float', name };
    },
  ],
  [
    /^\$_self\.get(?:Vector)?ElementType\(\)(\..*)$/,
    ([chain], scope) => ({ kind: 'element', predicate: translateTypeChain(chain, scope) }),
  ],
  [/^\$_self\.hasRank\(\)$/, () => ({ kind: 'rank' })],
  [/^\$_self\.getRank\(\)(==|[<>]=?)(\d+)$/, ([operator, bound]) => ({ kind: 'rank', ...rangeOf(operator, bound) })],
  [
    /^\$_self\.getNumElements\(\)(==|[<>]=?)(\d+)$/,
    ([operator, bound]) => ({ kind: 'elementCount', ...rangeOf(operator, bound) }),
  ],
  [
    /^\$_self\.getShape\(\)==ArrayRef<int64_t>\(\{([\d,]+)\}\)$/,
    ([dimensions]) => ({ kind: 'shape', dimensions: dimensions.split(',').map(Number) }),
  ],
  [/^\$_self\.hasStaticShape\(\)$/, () => ({ kind: 'staticShape' })],
  [/^\$_self\.isScalable(?:VectorType)?\(\)$/, () => SCALABLE],
  [/^\$_self\.allDimsScalable\(\)$/, () => ({ kind: 'scalableAt', which: 'all' })],
  [/^\$_self\.getScalableDims\(\)\.back\(\)$/, () => ({ kind: 'scalableAt', which: 'last' })],
  [
    /^is_contained\(\$_self\.getScalableDims\(\)\.drop_back\(\),true\)$/,
    () => ({ kind: 'scalableAt', which: 'anyButLast' }),
  ],
  [
    /^is_contained\(ArrayRef<int64_t>\(\{([\d,]+)\}\),\$_self\.getDimSize\((?:\$_self\.getRank\(\)\+)?(-?\d+)\)\)$/,
    ([sizes, index]) => ({ kind: 'size', index: Number(index), sizes: sizes.split(',').map(Number) }),
  ],
  [
    /^all_of\(\$_self\.getShape\(\),\[\]\(auto v\)\{return v!=(\d+);\}\)$/,
    ([size]) => ({ kind: 'not', predicate: { kind: 'size', sizes: [Number(size)] } }),
  ],
  [
    /^all_of\(\$_self\.getShape\(\),\[\]\(auto v\)\{return v==1;\}\)$/,
    () => ({ kind: 'elementCount', min: 1, max: 1 }),
  ],
  [/^sparse_tensor::getSparseTensorEncoding\(\$_self\)$/, () => ({ kind: 'encoding', name: 'sparse_tensor.encoding' })],
  [
    /^([\w:]+)\(\$_self\)$/,
    ([name], scope) => {
      const body = FUNCTIONS.get(name);
      return body === undefined ? undefined : translateTypeCondition(body, scope);
    },
  ],
  [/^\$_self\.isStrided\(\)$/, () => ({ kind: 'strided' })],
  [/^\$_self\.isCompatibleType\(\)$/, () => ({ kind: 'llvm', class: 'compatible' })],
  [/^\$_self\.isCompatibleOuterType\(\)$/, () => ({ kind: 'llvm', class: 'compatibleOuter' })],
  [/^\$_self\.isCompatibleFloatingPointType\(\)$/, () => ({ kind: 'llvm', class: 'float' })],
  [/^\$_self\.isCompatibleVectorType\(\)$/, () => ({ kind: 'llvm', class: 'vector' })],
  [/^\$_self\.isLoadableType\(\)$/, () => ({ kind: 'llvm', class: 'loadable' })],
  [/^\$_self\.getAddressSpace\(\)==(\d+)$/, ([value]) => ({ kind: 'addressSpace', value: Number(value) })],
  [
    /^\$_self\.getBody\(\)\[(\d+)\](\..*)$/,
    ([index, chain], scope) => ({ kind: 'member', index: Number(index), predicate: translateTypeChain(chain, scope) }),
  ],
];

function integer(signedness: string | undefined, width: string): TypePredicate {
  return {
    kind: 'integer',
    width: width ? Number(width) : undefined,
    signedness: signedness?.toLowerCase() as Signedness | undefined,
  };
}
