/** Whether the leading `@name` of an op that no table has is its own name, as far as naming customs tell. */
import type { Operation } from '../ir/operation';

const DEFINES = /(^|\.)(global|func|module)$/;
const REFERS = /(\.|_|^)(call|launch|dispatch|include|instance|address_?of)$|EntryPoint$|ExecutionMode$/i;
const HOLDS_MEMBERS = /module|executable|variant|(device|dialect|class|library|patterns|circuit)$/;

export const mayOwnSymbol = (op: Operation): boolean => !REFERS.test(op.name);

/** In a body of code `@name` is mostly a callee; in a container it mostly names a member. */
export function isLikelyMember(op: Operation, container: Operation): boolean {
  return DEFINES.test(op.name) || (container.definition?.isSymbolTable ?? HOLDS_MEMBERS.test(container.name));
}
