/** Variables, loads and stores, access chains, atomics and pointer casts. */
import { typeAttribute } from '../../ir/attributes';
import { quoteType } from '../../ir/print';
import { differ, elementTypeOrSelf } from '../../ir/type-queries';
import { I32, type Type } from '../../ir/types';
import type { Verifier } from '../../semantics/verifier';
import type { OpParser } from '../../syntax/op-parser';
import {
  addEnum,
  constantOf,
  enumAttribute,
  type Family,
  flagsOf,
  parenthesised,
  parseEnumString,
  parseSymbolReference,
  requireResultType,
} from './rules';
import { declaredType, parseName, resolve } from './structure';
import { compositeOf, known, match, partsOf, pointerType } from './type-queries';

export function registerMemory({ dialect, op, rule }: Family): void {
  dialect.lacks('spirv.GlobalVariable', 'its initializer is not another variable');
  op('Load', { parse: parseLoad });
  op('Store', { parse: (parser) => parseStore(parser, false) });
  op('INTEL.SubgroupBlockWrite', { parse: (parser) => parseStore(parser, true) });
  op('CopyMemory', { parse: parseCopy });
  op('Variable', { parse: parseVariable });
  op('GlobalVariable', { parse: parseGlobal });

  rule('Load Store INTEL.SubgroupBlockRead INTEL.SubgroupBlockWrite', (verifier) => {
    const { name, operands, results } = verifier.op;
    const { type } = results[0] ?? operands[1];
    const moved = name.includes('Block') ? elementTypeOrSelf(type) : type;
    if (differ(moved, partsOf('ptr', operands[0]).elementType))
      verifier.fail('mismatch in result type and pointer type');
  });
  rule('CopyMemory', (verifier) => {
    const [target, source] = verifier.op.operands.map((use) => partsOf('ptr', use).elementType);
    if (differ(target, source)) verifier.fail('both operands must be pointers to the same type');
  });
  rule('Load Store CopyMemory', (verifier) => verifyAlignment(verifier, ''));
  rule('CopyMemory', (verifier) => verifyAlignment(verifier, 'source_'));
  rule('Variable', verifyVariable);
  rule('GlobalVariable', verifyGlobal);
  rule('mlir.addressof', verifyAddress);
  rule('AccessChain PtrAccessChain InBoundsPtrAccessChain', verifyAccessChain);
  rule(
    `AtomicAnd AtomicOr AtomicXor AtomicIAdd AtomicISub AtomicIIncrement AtomicIDecrement
     AtomicSMax AtomicSMin AtomicUMax AtomicUMin EXT.AtomicFAdd`,
    verifyAtomicUpdate,
  );
  rule('ControlBarrier MemoryBarrier', (verifier) => verifySemantics(verifier, 'memory_semantics'));
  rule('PtrCastToGeneric GenericCastToPtr GenericCastToPtrExplicit', verifyGenericCast);
  rule('ConvertPtrToU ConvertUToPtr', verifyPhysicalPointer);
  rule('EXT.EmitMeshTasks', (verifier) => {
    const payload = verifier.op.optionalOperand('payload');
    if (!payload || partsOf('ptr', payload).storageClass === 'TaskPayloadWorkgroupEXT') return;
    verifier.fail('payload must be a variable with a storage class of TaskPayloadWorkgroupEXT');
  });
  rule('KHR.CooperativeMatrixLoad', (verifier) => verifyMatrixAccess(verifier, 'MakePointerAvailable'));
  rule('KHR.CooperativeMatrixStore', (verifier) => verifyMatrixAccess(verifier, 'MakePointerVisible'));
}

/** `["Aligned", 4]`, if it is there. */
function parseMemoryAccess(parser: OpParser, prefix = ''): void {
  if (!parser.accept('[')) return;
  const flags = parseEnumString(parser, 'MemoryAccess');
  parser.addAttribute(`${prefix}memory_access`, enumAttribute(parser, 'MemoryAccess', flags));
  if (flags.split('|').includes('Aligned')) {
    parser.expect(',');
    parser.addAttribute(`${prefix}alignment`, parser.attribute(I32));
  }
  parser.expect(']');
}

function parseLoad(parser: OpParser): void {
  const storageClass = parseEnumString(parser, 'StorageClass');
  const pointer = parser.operand();
  parseMemoryAccess(parser);
  parser.optionalAttributes();
  const type = parser.colonType();
  parser.addOperand(pointer, pointerType(type, storageClass));
  parser.addResults([type]);
}

function parseStore(parser: OpParser, isBlock: boolean): void {
  const storageClass = parseEnumString(parser, 'StorageClass');
  const [pointer, value] = parser.operandList(undefined, 2);
  if (!isBlock) parseMemoryAccess(parser);
  const type = parser.colonType();
  parser.addOperand(pointer, pointerType(isBlock ? elementTypeOrSelf(type) : type, storageClass));
  parser.addOperand(value, type);
}

function parseCopy(parser: OpParser): void {
  const parseSide = () => ({ storageClass: parseEnumString(parser, 'StorageClass'), use: parser.operand() });
  const target = parseSide();
  parser.expect(',');
  const source = parseSide();
  parseMemoryAccess(parser);
  if (parser.accept(',')) parseMemoryAccess(parser, 'source_');
  const type = parser.colonType();
  parser.optionalAttributes();
  for (const { use, storageClass } of [target, source]) parser.addOperand(use, pointerType(type, storageClass));
}

/** `bind(0, 1) {attributes} : !spirv.ptr<...>`, or with `built_in("Name")`. */
function parseDecoratedPointer(parser: OpParser): Type {
  if (parser.acceptKeyword('bind')) {
    parenthesised(parser, () => {
      parser.addAttribute('descriptor_set', parser.attribute(I32));
      parser.expect(',');
      parser.addAttribute('binding', parser.attribute(I32));
    });
  } else if (parser.acceptKeyword('built_in')) {
    parenthesised(parser, () => parser.addAttribute('built_in', parser.attribute()));
  }
  parser.optionalAttributes();
  const at = parser.start;
  const type = parser.colonType();
  return match('ptr', type) ? type : parser.failCustom('expected spirv.ptr type', { at });
}

function parseVariable(parser: OpParser): void {
  const initial = parser.acceptKeyword('init') ? parenthesised(parser, () => parser.operand()) : undefined;
  const type = parseDecoratedPointer(parser);
  const { elementType, storageClass } = partsOf('ptr', { type });
  if (initial) parser.addOperand(initial, elementType);
  addEnum(parser, 'StorageClass', storageClass);
  parser.addResults([type]);
}

function parseGlobal(parser: OpParser): void {
  parseName(parser);
  if (parser.acceptKeyword('initializer')) {
    parenthesised(parser, () => parser.addAttribute('initializer', parseSymbolReference(parser)));
  }
  parser.addAttribute('type', typeAttribute(parseDecoratedPointer(parser)));
}

function verifyAlignment(verifier: Verifier, prefix: string): void {
  const flags = flagsOf(verifier.op, `${prefix}memory_access`);
  const hasAlignment = verifier.op.attribute(`${prefix}alignment`) !== undefined;
  if (flags.includes('Aligned') === hasAlignment) return;
  if (!hasAlignment) verifier.fail('missing alignment value');
  const access = flags.length > 0 ? 'with non-aligned' : 'without aligned';
  verifier.fail(`invalid alignment specification ${access} memory access specification`);
}

function verifyVariable(verifier: Verifier): void {
  const { op } = verifier;
  const { elementType, storageClass } = partsOf('ptr', op.results[0]);
  if (storageClass !== 'Function') {
    verifier.fail(
      'can only be used to model function-level variables. Use spirv.GlobalVariable for module-level variables.',
    );
  }
  const constants = /^spirv\.(?:Constant|mlir\.referenceof|mlir\.addressof)$/;
  if (op.operands.length > 0 && !constants.test(verifier.definingOp(op.operands[0])?.name ?? '')) {
    verifier.fail('initializer must be the result of a constant or spirv.GlobalVariable op');
  }
  const global = ['descriptor_set', 'binding', 'built_in'].find((name) => op.attribute(name));
  if (global) verifier.fail(`cannot have '${global}' attribute (only allowed in spirv.GlobalVariable)`);
  const held = match('ptr', match('array', elementType)?.elementType ?? elementType);
  if (held?.storageClass !== 'PhysicalStorageBuffer') return;
  const { length } = ['aliased_pointer', 'restrict_pointer'].filter((name) => op.attribute(name));
  if (length === 1) return;
  const demand = length
    ? 'have exactly one aliasing decoration'
    : "be decorated either 'AliasedPointer' or 'RestrictPointer'";
  verifier.fail(` with physical buffer pointer must ${demand}`);
}

function verifyGlobal(verifier: Verifier): void {
  const { op } = verifier;
  const { storageClass } = match('ptr', declaredType(op)) ?? verifier.fail('result must be of a !spv.ptr type');
  if (storageClass === 'Generic' || storageClass === 'Function')
    verifier.fail(`storage class cannot be '${storageClass}'`);
  const initializer = op.attribute('initializer');
  // Earlier releases also take another variable, and their files are often read as this one.
  if (!initializer || /SpecConstant|GlobalVariable/.test(resolve(verifier, initializer)?.name ?? '')) return;
  verifier.fail('initializer must be result of a spirv.SpecConstant or spirv.SpecConstantCompositeOp op');
}

function verifyAddress(verifier: Verifier): void {
  const variable = resolve(verifier, verifier.op.attribute('variable'));
  if (variable?.name !== 'spirv.GlobalVariable') {
    verifier.fail('expected spirv.GlobalVariable symbol', { code: 'undefined-symbol' });
  }
  requireResultType(
    verifier,
    declaredType(variable),
    "result type mismatch with the referenced global variable's type",
  );
}

function verifyAccessChain(verifier: Verifier): void {
  const { op } = verifier;
  const base = partsOf('ptr', op.operands[0]);
  // MLIR names this op in the messages of all three.
  const fail = (message: string): never => verifier.failPlain(`'spirv.AccessChain' ${message}`);
  let type = base.elementType;
  let index = 0;
  for (const use of op.operandGroup('indices')) {
    const { count, member } =
      compositeOf(type) ?? fail(`op cannot extract from non-composite type ${quoteType(type)} with index ${index}`);
    index = 0;
    if (match('struct', type)) {
      const demand = 'index must be an integer spirv.Constant to access element of spirv.struct';
      const source = verifier.definingOp(use) ?? fail(`op ${demand}`);
      index = constantOf(verifier, use) ?? fail(`${demand}, but provided ${source.name}`);
      if (index < 0 || index >= (count ?? 0)) fail(`op index ${index} out of bounds for ${quoteType(type)}`);
    }
    type = member(index);
  }
  const expected = pointerType(type, base.storageClass);
  const written = quoteType(op.results[0].type);
  requireResultType(
    verifier,
    expected,
    `invalid result type: expected ${quoteType(expected)}, but provided ${written}`,
  );
}

function verifyAtomicUpdate(verifier: Verifier): void {
  const { name, operands } = verifier.op;
  const kind = name.endsWith('FAdd') ? 'float' : 'integer';
  const pointee = known(partsOf('ptr', operands[0]).elementType);
  if (pointee.kind !== kind)
    verifier.fail(`pointer operand must point to an ${kind} value, found ${quoteType(pointee)}`);
  verifySemantics(verifier, 'semantics');
}

function verifySemantics(verifier: Verifier, name: string): void {
  const orderings = flagsOf(verifier.op, name).filter((flag) => /^(?:Acquire|Release|Sequentially)/.test(flag));
  if (orderings.length < 2) return;
  verifier.failPlain(
    'expected at most one of these four memory constraints to be set: ' +
      '`Acquire`, `Release`,`AcquireRelease` or `SequentiallyConsistent`',
  );
}

function verifyGenericCast(verifier: Verifier): void {
  const { name, operands, results } = verifier.op;
  const [from, to] = [operands[0], results[0]].map((value) => partsOf('ptr', value));
  const requireSpecific = (noun: string, storageClass: string): void => {
    if (['Workgroup', 'CrossWorkgroup', 'Function'].includes(storageClass)) return;
    verifier.failPlain(`${noun} must point to the Workgroup, CrossWorkgroup, or Function Storage Class`);
  };
  const requireGeneric = (noun: string, storageClass: string): void => {
    if (storageClass !== 'Generic') verifier.failPlain(`${noun} type must be of storage class Generic`);
  };
  const isToGeneric = name === 'spirv.PtrCastToGeneric';
  (isToGeneric ? requireSpecific : requireGeneric)('pointer', from.storageClass);
  (isToGeneric ? requireGeneric : requireSpecific)('result', to.storageClass);
  if (!differ(from.elementType, to.elementType)) return;
  verifier.fail(
    "pointer operand's pointee type must have the same as the op result type, but found " +
      `${quoteType(from.elementType)} vs ${quoteType(to.elementType)}`,
  );
}

function verifyPhysicalPointer(verifier: Verifier): void {
  const { name, operands, results } = verifier.op;
  const [noun, pointer] = name === 'spirv.ConvertPtrToU' ? ['operand', operands[0]] : ['result', results[0]];
  const model = verifier.enclosing((op) => op.name === 'spirv.module')?.enumKeyword('addressing_model');
  const isBuffer = partsOf('ptr', pointer).storageClass === 'PhysicalStorageBuffer';
  if (model === 'Logical' || (model === 'PhysicalStorageBuffer64' && !isBuffer)) {
    verifier.failPlain(`${noun} must be a physical pointer`);
  }
}

function verifyMatrixAccess(verifier: Verifier, forbidden: string): void {
  const { op } = verifier;
  const pointee = known(partsOf('ptr', op.operands[0]).elementType);
  if (pointee.kind === 'dialect-type') {
    verifier.fail(`Pointer must point to a scalar or vector type but provided ${quoteType(pointee)}`);
  }
  const flags = flagsOf(op, 'memory_operand');
  if (flags.includes(forbidden)) verifier.fail(`not compatible with memory operand '${forbidden}'`);
  const hasAlignment = op.attribute('alignment') !== undefined;
  if (flags.length === 0 || flags.includes('Aligned') === hasAlignment) return;
  verifier.fail(
    hasAlignment
      ? "found alignment attribute for non-'Aligned' memory operand"
      : "missing value for the 'Aligned' memory operand",
  );
}
