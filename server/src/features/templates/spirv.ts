/** Templates for the spirv ops that have no declarative format. */
import type { HandWritten } from './hand-written';
import { region } from './template';

const TYPE = '«type≔f32»';
const ACCESS = '⟦ ["memory-access", alignment]⟧';
const STORAGE = '"«storage-class≔Function»"';
const SIGNATURE = '«@name»(«%argument: type, ...≔»)';
const VECTOR = '«composite-type≔vector<4xf32>»';
const INDICES = '[«index≔0» : i32]';
const CONTROL = '⟦ control(kind)⟧⟦ -> result-types⟧';
const EXTENDED = ' «%operand1», «%operand2» : «type≔!spirv.struct<(i32, i32)>»';
const TENSOR = '!spirv.arm.tensor<4xf32>';
const ternary = (type: string): string => ` «%x», «%y», «%z» : «type≔${type}»`;

const STATEMENTS = {
  module: `⟦ @name⟧ «addressing-model≔Logical» «memory-model≔GLSL450»⟦ requires #spirv.vce<...>⟧ ${region('')}`,
  func: ` ${SIGNATURE}⟦ -> result-type⟧ "«control≔None»"⟦ attributes {...}⟧ ${region('spirv.Return')}`,
  'ARM.Graph': ` «@name»(%input: «type≔${TENSOR}») -> «type≔${TENSOR}» ${region(`spirv.ARM.GraphOutputs %input : ${TENSOR}`)}`,
  'ARM.GraphEntryPoint': ' «@graph»⟦, @variables⟧',
  EntryPoint: ' "«execution-model≔GLCompute»" «@function»⟦, @variables⟧',
  ExecutionMode: ' «@function» "«mode≔LocalSize»"⟦, values⟧',
  GlobalVariable: ` «@name»⟦ initializer(@constant)⟧⟦ bind(set, binding)⟧ : !spirv.ptr<${TYPE}, «storage-class≔Input»>`,
  SpecConstant: ' «@name»⟦ spec_id(id)⟧ = «value≔0» : «type≔i32»',
  SpecConstantComposite: ` «@name» («@constants») : ${VECTOR}`,
  'EXT.SpecConstantCompositeReplicate': ` «@name» («@constant») : ${VECTOR}`,
  BranchConditional: ' «%condition»⟦ [true-weight, false-weight]⟧, «^true», «^false»',
  'mlir.loop': `${CONTROL} ${region('')}`,
  'mlir.selection': `${CONTROL} ${region('')}`,
  Store: ` ${STORAGE} «%pointer», «%value»${ACCESS} : ${TYPE}`,
  'INTEL.SubgroupBlockWrite': ` ${STORAGE} «%pointer», «%value» : «type≔i32»`,
  CopyMemory: ` ${STORAGE} «%target», ${STORAGE} «%source»${ACCESS} : ${TYPE}`,
};

const VALUES = {
  Constant: ' «value≔0» : «type≔i32»',
  Variable: `⟦ init(%value)⟧ : !spirv.ptr<${TYPE}, Function>`,
  Load: ` ${STORAGE} «%pointer»${ACCESS} : ${TYPE}`,
  CompositeExtract: ` «%composite»${INDICES} : ${VECTOR}`,
  CompositeInsert: ` «%object», «%composite»${INDICES} : ${TYPE} into ${VECTOR}`,
  SpecConstantOperation: ' wraps "«op≔spirv.IAdd»"(«%a», «%b») : «type≔(i32, i32) -> i32»',
  IAddCarry: EXTENDED,
  ISubBorrow: EXTENDED,
  SMulExtended: EXTENDED,
  UMulExtended: EXTENDED,
  'GL.FClamp': ternary('f32'),
  'GL.Fma': ternary('f32'),
  'GL.SClamp': ternary('i32'),
  'GL.UClamp': ternary('i32'),
};

export const SPIRV_TEMPLATES: Readonly<Record<string, readonly HandWritten[]>> = Object.fromEntries([
  ...Object.entries(STATEMENTS).map(([name, template]) => [`spirv.${name}`, [{ template }]]),
  ...Object.entries(VALUES).map(([name, template]) => [`spirv.${name}`, [{ template, hasResults: true }]]),
]);
