/** What the entries of a module's `dlti.dl_spec` may say. */
import { stringOf } from '../../ir/attribute-queries';
import type { Attribute } from '../../ir/attributes';
import type { Operation } from '../../ir/operation';
import { quoteType } from '../../ir/print';
import { attributesDiffer, elementCount, isDialectType, isOpaque, isShaped, isSignless } from '../../ir/type-queries';
import type { Type } from '../../ir/types';
import { llvmMembers } from '../../ods/llvm-types';
import type { ReportOptions, Verifier } from '../../semantics/verifier';
import { nearest } from '../../text/nearest';
import { type Entry, entriesOf, printEntry } from './entries';

const INVALID: ReportOptions = { code: 'invalid-attribute' };
/** Layouts were vectors of `i32` before. */
const NEEDS_I64: ReportOptions = { ...INVALID, since: 18 };
const MISALIGNED = 'preferred alignment is expected to be at least as large as ABI alignment';

const NAMES = ['endianness', 'alloca_memory_space', 'program_memory_space', 'global_memory_space', 'stack_alignment'];
const NAMES_SINCE_21 = ['default_memory_space', 'function_pointer_alignment', 'legal_int_widths', 'mangling_mode'];

/** A dense integer attribute. */
interface Sizes {
  readonly count: number;
  readonly isI64: boolean;
  /** One for a splat. */
  readonly values: readonly number[];
}

/** `hasNewerNames` is true from LLVM 21. */
export function verifyDataLayout(verifier: Verifier, spec: Attribute, hasNewerNames: boolean): void {
  if (!hasLayout(verifier.op)) return;
  const entries = entriesOf(spec);
  const known = entries.filter(({ value }) => value.kind !== 'opaque-attr');
  for (const entry of known) if (typeof entry.key !== 'string') verifyTypeEntry(verifier, entry.key, entry);
  const names = [...NAMES, ...(hasNewerNames ? NAMES_SINCE_21 : [])].map((name) => `dlti.${name}`);
  for (const { key, value } of entries) if (typeof key === 'string') verifyNamedEntry(verifier, key, value, names);
  verifyAgainstEnclosing(verifier, known);
}

const hasLayout = (op: Operation): boolean =>
  op.name === 'builtin.module' || op.definition?.hasTrait('DataLayoutOpInterface') === true;

function verifyNamedEntry(verifier: Verifier, key: string, value: Attribute, names: readonly string[]): void {
  if (key.startsWith('dlti.') && !names.includes(key)) {
    const meant = nearest(key, names);
    verifier.failPlain(`unknown data layout entry name: ${key}`, {
      ...INVALID,
      hint: meant ? `Did you mean '${meant}'?` : `The names are ${names.join(', ')}.`,
    });
  }
  if (key === 'dlti.endianness' && stringOf(value) !== 'big' && stringOf(value) !== 'little') {
    verifier.failPlain(`'${key}' data layout entry is expected to be either 'big' or 'little'`, INVALID);
  }
}

function verifyTypeEntry(verifier: Verifier, type: Type, entry: Entry): void {
  if (type.kind === 'index') {
    if (entry.value.kind === 'integer-attr') return;
    verifier.failPlain("expected integer attribute in the data layout entry for 'index'", INVALID);
  }
  const sizes = sizesOf(entry.value);
  if (type.kind === 'integer' || type.kind === 'float') verifyScalar(verifier, entry, sizes);
  else if (isDialectType(type, 'llvm.ptr')) verifyPointer(verifier, type, sizes);
  else if (isDialectType(type, 'llvm.struct')) verifyStruct(verifier, type, sizes);
  else if (type.kind === 'dialect-type') {
    // No type of these dialects has a layout; some of llvm's and of others' do.
    if (!/^(?:gpu|nvgpu|amdgpu|acc|async)\./.test(type.name)) return;
    verifier.failPlain('data layout specified for a type that does not support it', INVALID);
  } else if (!isOpaque(type)) verifier.failPlain('unexpected data layout for a built-in type', INVALID);
}

function verifyScalar(verifier: Verifier, entry: Entry, sizes: Sizes | undefined): void {
  const fail = (message: string, options = INVALID): never =>
    verifier.failPlain(`${message} data layout entry ${printEntry(entry)}`, options);
  if (!sizes?.isI64) fail('expected a dense i64 elements attribute in the', sizes ? NEEDS_I64 : INVALID);
  else if (sizes.count < 1 || sizes.count > 2) fail('expected 1 or 2 elements in the');
  else if (isMisaligned(sizes, 0))
    fail('preferred alignment is expected to be greater than or equal to the abi alignment in');
}

/** Size, ABI alignment, preferred alignment, and perhaps the width of an index. */
function verifyPointer(verifier: Verifier, type: Type, sizes: Sizes | undefined): void {
  if (sizes?.count !== 3 && sizes?.count !== 4) failCount(verifier, type, 'with 3 or 4');
  if (!sizes.isI64) verifier.failPlain(`expected i64 parameters for ${quoteType(type)}`, NEEDS_I64);
  if (isMisaligned(sizes, 1)) verifier.failPlain(MISALIGNED, INVALID);
}

function verifyStruct(verifier: Verifier, type: Type, sizes: Sizes | undefined): void {
  if (sizes?.count !== 1 && sizes?.count !== 2) failCount(verifier, type, 'of 1 or 2');
  if (!sizes.isI64) verifier.failPlain(`expected i64 entries for ${quoteType(type)}`, NEEDS_I64);
  if (type.kind === 'dialect-type' && (type.parameters.name !== undefined || llvmMembers(type)?.length)) {
    verifier.failPlain(`unexpected layout attribute for struct ${quoteType(type)}`, {
      ...INVALID,
      hint: "The key for all structs is '!llvm.struct<()>'.",
    });
  }
  if (isMisaligned(sizes, 0)) verifier.failPlain(MISALIGNED, INVALID);
}

function failCount(verifier: Verifier, type: Type, counts: string): never {
  verifier.failPlain(
    `expected layout attribute for ${quoteType(type)} to be a dense integer elements attribute ${counts} elements`,
    INVALID,
  );
}

function sizesOf(value: Attribute): Sizes | undefined {
  if (value.kind !== 'elements' || value.storage !== 'dense' || !isShaped(value.type)) return undefined;
  const { element, shape = [] } = value.type;
  if (element.kind !== 'integer' && element.kind !== 'index') return undefined;
  return { count: elementCount(shape), isI64: isSignless(element, 64), values: value.values ?? [] };
}

/** The preferred alignment follows the ABI's, which is at `index`. A negative one is huge to MLIR. */
const isMisaligned = ({ values }: Sizes, index: number): boolean =>
  values[index + 1] >= 0 && values[index] > values[index + 1];

/** A named entry may be repeated in a nested module, but not changed. */
function verifyAgainstEnclosing(verifier: Verifier, entries: readonly Entry[]): void {
  const own = new Map(entries.map(({ key, value }) => [key, value]));
  for (let outer = verifier.op.parent; outer; outer = outer.parent) {
    if (!hasLayout(outer)) continue;
    for (const { key, value } of entriesOf(verifier.read(outer).attribute('dlti.dl_spec'))) {
      if (typeof key !== 'string' || !own.has(key) || !attributesDiffer(own.get(key), value)) continue;
      verifier.failPlain('data layout does not combine with layouts of enclosing ops', {
        ...INVALID,
        hint: `They give "${key}" different values.`,
        notes: [{ at: outer, message: 'enclosing op with data layout' }],
      });
    }
  }
}
