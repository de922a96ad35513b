/** The casts that have rules beyond the classes of their types. */
import { notUnderstood } from '../../ir/problem';
import { bitWidth, differ, elementTypeOrSelf, isOpaque, withElement } from '../../ir/type-queries';
import { I1, type Type } from '../../ir/types';
import type { ReportOptions, Verifier } from '../../semantics/verifier';
import type { DialectBuilder } from '../builder';
import { isPointer, pointerSpace } from './type-queries';

const WRONG_TYPE: ReportOptions = { code: 'type-constraint' };

export function registerCasts(dialect: DialectBuilder): void {
  dialect.op(['llvm.zext', 'llvm.sext'], { verify: verifyExtension });
  dialect.op('llvm.bitcast', { verify: verifyBitcast });
}

function verifyExtension(verifier: Verifier): void {
  const [source, result] = castTypes(verifier);
  if (source.kind === 'vector' && result.kind !== 'vector') {
    verifier.failPlain('input type is a vector but output type is an integer', WRONG_TYPE);
  }
  if (source.kind !== 'vector' && result.kind === 'vector') {
    verifier.failPlain('input type is an integer but output type is a vector', WRONG_TYPE);
  }
  if (differ(withElement(source, I1), withElement(result, I1))) {
    verifier.failPlain('input and output vectors are of incompatible shape', WRONG_TYPE);
  }
  const [from, to] = [source, result].map((type) => bitWidth(elementTypeOrSelf(type)) ?? notUnderstood());
  if (to > from) return;
  verifier.failPlain(
    'integer width of the output type is smaller or equal to the integer width of the input type',
    to < from ? { ...WRONG_TYPE, hint: "Use 'llvm.trunc' to narrow an integer." } : WRONG_TYPE,
  );
}

function verifyBitcast(verifier: Verifier): void {
  const [source, result] = castTypes(verifier);
  const [from, to] = [source, result].map(elementTypeOrSelf);
  if (isPointer(from) !== isPointer(to)) {
    verifier.fail('can only cast pointers from and to pointers', {
      ...WRONG_TYPE,
      hint: `Use '${isPointer(from) ? 'llvm.ptrtoint' : 'llvm.inttoptr'}'.`,
    });
  }
  if (!isPointer(from)) return;
  if (source.kind !== result.kind) {
    const direction = result.kind === 'vector' ? 'pointer to vector of pointers' : 'vector of pointers to pointer';
    verifier.fail(`cannot cast ${direction}`, WRONG_TYPE);
  }
  if (pointerSpace(from) !== pointerSpace(to)) {
    verifier.fail("cannot cast pointers of different address spaces, use 'llvm.addrspacecast' instead", WRONG_TYPE);
  }
}

/** The types of the operand and the result. Ends the verifier where we cannot see into one. */
function castTypes({ op }: Verifier): Type[] {
  const types = [op.operands[0].type, op.results[0].type];
  return types.map(elementTypeOrSelf).some(isOpaque) ? notUnderstood() : types;
}
