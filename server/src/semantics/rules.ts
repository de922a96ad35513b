/** What verification needs to know of one LLVM release's dialects. */
import type { Attribute } from '../ir/attributes';
import type { Operation } from '../ir/operation';
import type { Type } from '../ir/types';
import type { DialectSpec, OpSpec } from '../ods/schema';
import type { Language, OpSyntax } from '../syntax/language';
import type { Verifier, Verify, VerifyDiscardable } from './verifier';

/** Every `Operation.definition` is one of these. */
export interface RegisteredOp extends OpSyntax {
  readonly spec: OpSpec;
  /** The table's constraints and traits, then the hand-written verifiers. */
  readonly verify: Verify;
  /** Whether its table holds every upstream rule, or its registration says that the rest is there. */
  readonly isFullyVerified: boolean;
  readonly hasMoved: ((op: Operation) => boolean) | undefined;
}

export interface Rules extends Language {
  readonly release: number;
  readonly dialectNames: readonly string[];
  op(name: string): RegisteredOp | undefined;
  table(dialect: string): DialectSpec | undefined;
  discardableAttribute(name: string): VerifyDiscardable | undefined;
  signatureAttribute(name: string): ((verifier: Verifier, value: Attribute, type: Type) => void) | undefined;
}
