/** Which types and attributes implement which interfaces. C++ attaches many at run time, so ODS does not say. */

import type { Attribute } from '../ir/attributes';
import { dialectOf } from '../ir/dialect-name';
import type { Type } from '../ir/types';
import { loadDialect, RELEASES } from './load';
import type { Verdict } from './three-valued';

/**
 * Each interface's implementers among the builtin kinds and the dialects of `SURVEYED_DIALECTS`. A dialect's type has
 * a `!` in front and its attribute a `#`.
 */
const IMPLEMENTERS: ReadonlyMap<string, readonly string[]> = new Map(
  Object.entries({
    FloatType: ['float', '!llvm.ppc_fp128'],
    ShapedType: ['vector', 'tensor', 'memref'],
    ValueSemantics: ['vector', 'tensor'],
    PointerLikeType: ['memref', '!llvm.ptr'],
    MappableType: [],
    PointerElementTypeInterface: [],
    DataLayoutEntryInterface: ['#dlti.dl_entry'],
    DataLayoutSpecInterface: ['#dlti.dl_spec'],
    DeviceMappingAttrInterface: [
      '#gpu.block',
      '#gpu.lane',
      '#gpu.memory_space',
      '#gpu.thread',
      '#gpu.warp',
      '#gpu.warpgroup',
    ],
    DeviceMaskingAttrInterface: ['#gpu.mask'],
    OffloadingTranslationAttrTrait: ['#gpu.select_object'],
    PoisonAttrInterface: ['#ub.poison'],
    // The gpu and llvm dialects each have an interface of this name.
    TargetAttrInterface: ['#nvvm.target', '#rocdl.target', '#llvm.target'],
    TransformHandleTypeInterface: ['!transform.any_op', '!transform.op', '!pdl.operation'],
    TransformParamTypeInterface: [
      '!transform.affine_map',
      '!transform.any_param',
      '!transform.param',
      '!transform.type',
    ],
    TransformValueHandleTypeInterface: ['!transform.any_value'],
  }),
);

const SURVEYED_DIALECTS = /^(?:acc|amdgpu|arith|async|dlti|gpu|index|llvm|nvgpu|nvvm|rocdl|transform|ub|vector)\./;

/** No FIR type has these. flang attaches others, such as acc's and omp's, to more types with each version. */
const NOT_OF_FIR = ['FloatType', 'ShapedType', 'ValueSemantics'];

/** Types that the tables lack. */
const CPP_TYPES = /^(?:gpu\.(?:async|mma_matrix|sparse)|llvm\.)/;

/** `name` is the C++ class without its namespace, as in the tables. Undefined where we cannot tell. */
export function implementsInterface(subject: Type | Attribute, name: string): Verdict {
  const implementers = IMPLEMENTERS.get(name);
  if (implementers === undefined) return undefined;
  switch (subject.kind) {
    case 'unknown':
      return undefined;
    case 'dialect-type':
    case 'opaque-type':
      if (subject.name.startsWith('fir.') && NOT_OF_FIR.includes(name)) return false;
      return implementers.includes(`!${subject.name}`) || unlessSurveyed('type', subject.name);
    case 'dialect-attr':
    case 'opaque-attr':
      return implementers.includes(`#${subject.name}`) || unlessSurveyed('attribute', subject.name);
    default:
      return implementers.includes(subject.kind);
  }
}

/** An imported table may add to a surveyed dialect what no release has. */
function unlessSurveyed(kind: 'type' | 'attribute', name: string): Verdict {
  if (!SURVEYED_DIALECTS.test(name)) return undefined;
  const dialect = dialectOf(name);
  const isReleased = RELEASES.findLast((release) => loadDialect(dialect, release)?.[kind](name)) !== undefined;
  return isReleased || (kind === 'type' && CPP_TYPES.test(name)) ? false : undefined;
}
