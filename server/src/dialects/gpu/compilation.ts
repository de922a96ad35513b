/** Modules, binaries, and the attributes that describe their targets and compiled objects. */
import { elementsOf, stringOf } from '../../ir/attribute-queries';
import { type Attribute, type DialectAttribute, stringAttribute } from '../../ir/attributes';
import type { Verifier } from '../../semantics/verifier';
import type { Slot } from '../../syntax/directive';
import type { OpParser } from '../../syntax/op-parser';
import type { Parser } from '../../syntax/parser';
import type { DialectBuilder } from '../builder';
import { parseAttributeOfKind } from '../common/kinds';

export function registerCompilation(dialect: DialectBuilder): void {
  dialect.releases(13, 19).op('gpu.module', { parse: parseModule });
  dialect.releases(21).op('gpu.module', { verify: verifyModule });
  dialect.discardableAttribute('gpu.kernel_module', adviseGpuModule);
  dialect.directive('OffloadingHandler', parseOffloadingHandler);
  dialect.parameterDirective('Object', parseObject);
  dialect.attribute('gpu.object', { verify: verifyObject });
  dialect.attribute('gpu.select_object', { verify: verifySelectObject });
  dialect.attribute('gpu.kernel_metadata', { verify: verifyKernelMetadata });
  dialect.attribute('gpu.kernel_table', { verify: verifyKernelTable });
}

const OBJECT_FORMATS = ['offload', 'assembly', 'bin', 'fatbin'];
const OLDEST_SM_VERSION = 20;

const parameter = (attribute: DialectAttribute, name: string): Attribute | undefined =>
  attribute.parameters[name] as Attribute | undefined;

/** The form whose body ends with a `gpu.module_end`, which the text may leave out. */
function parseModule(parser: OpParser): void {
  parser.addAttribute('sym_name', stringAttribute(parser.symbolName()));
  if (parser.draft.op.definition?.declares('targets')) {
    if (parser.accept('<')) {
      parser.addAttribute('offloadingHandler', parser.attribute());
      parser.expect('>');
    }
    if (parser.is('[')) parser.addAttribute('targets', parser.attribute());
  }
  parser.optionalAttributesWithKeyword();
  parser.ensureTerminator(parser.region(), 'gpu.module_end');
}

function verifyModule(verifier: Verifier): void {
  for (const target of elementsOf(verifier.op.attribute('targets')) ?? []) {
    if (target.kind !== 'dialect-attr' || target.name !== 'nvvm.target') continue;
    const { chip, verifyTarget } = target.parameters;
    if (verifyTarget === false || typeof chip !== 'string') continue;
    if (Number.parseInt(chip.slice('sm_'.length), 10) < OLDEST_SM_VERSION) {
      verifier.failPlain(`Minimum NVVM target SM version is sm_${OLDEST_SM_VERSION}`, {
        code: 'invalid-attribute',
        written: chip,
      });
    }
  }
}

function adviseGpuModule(verifier: Verifier): void {
  if (!verifier.op.definition?.isSymbolTable) return;
  verifier.advise('retired-attribute', "'gpu.module' replaced the 'gpu.kernel_module' attribute, which is now ignored");
}

function parseOffloadingHandler(parser: OpParser, handler: Slot): void {
  if (!parser.accept('<')) return;
  handler.attribute = parser.attribute();
  parser.expect('>');
}

/** Reads `format = "bytes"`, or the bytes alone for a fat binary. */
function parseObject(parser: Parser, format: Slot, object: Slot): void {
  format.parameter = 'fatbin';
  if (parser.is('identifier')) {
    format.parameter =
      parser.optionalKeyword(OBJECT_FORMATS) ??
      parser.fail('expected keyword for GPU object format', { hint: `Expected one of: ${OBJECT_FORMATS.join(', ')}.` });
    parser.expect('=');
  }
  object.parameter = parseAttributeOfKind(parser, 'string');
}

function verifyObject(object: DialectAttribute): string | undefined {
  const target = parameter(object, 'target');
  return !target || mayBeTarget(target)
    ? undefined
    : 'the target attribute must implement or promise the `gpu::TargetAttrInterface`';
}

function verifySelectObject(selection: DialectAttribute): string | undefined {
  const target = parameter(selection, 'target');
  if (target?.kind === 'integer-attr') return target.value < 0n ? 'the object index must be positive' : undefined;
  return !target || mayBeTarget(target) ? undefined : 'the target attribute must be a GPU Target attribute';
}

/** Other dialects attach the interface at run time, so only builtin attributes and our own are certainly no target. */
function mayBeTarget(attribute: Attribute): boolean {
  return attribute.kind === 'opaque-attr' || (attribute.kind === 'dialect-attr' && !attribute.name.startsWith('gpu.'));
}

function verifyKernelMetadata(kernel: DialectAttribute): string | undefined {
  if (stringOf(parameter(kernel, 'name')) === '') return "the kernel name can't be empty";
  return elementsOf(parameter(kernel, 'arg_attrs'))?.some(({ kind }) => kind !== 'dictionary')
    ? 'all attributes in the array must be a dictionary attribute'
    : undefined;
}

function verifyKernelTable(table: DialectAttribute): string | undefined {
  const kernels = (table.parameters.kernel_table ?? []) as readonly Attribute[];
  const names = kernels.flatMap((kernel) => (kernel.kind === 'dialect-attr' ? [parameter(kernel, 'name')] : []));
  return new Set(names).size < names.length ? 'expected all kernels to be uniquely named' : undefined;
}
