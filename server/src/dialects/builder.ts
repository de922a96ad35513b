/** How a dialect registers what is C++ upstream. Everything else comes from its table. */
import type { Meaning } from '../interfaces/meaning';
import type { Attribute, DialectAttribute } from '../ir/attributes';
import type { Operation } from '../ir/operation';
import type { DialectType, Type } from '../ir/types';
import type { Verifier, Verify, VerifyDiscardable } from '../semantics/verifier';
import type { Directive } from '../syntax/directive';
import type { OpParser } from '../syntax/op-parser';
import type { Parser } from '../syntax/parser';

export interface OpHooks extends Meaning {
  /** Reads what follows the op's name, in place of the table's format. */
  readonly parse?: (parser: OpParser) => void;
  /**
   * The result types of an op whose format does not spell them and whose table does not imply them. It runs when the
   * parser's `draft` has its operands, attributes and regions.
   */
  readonly inferResults?: (parser: OpParser) => readonly Type[];
  readonly verify?: Verify;
  /** For an op that another has taken over in part: whether this use is of that part. It counts as syntax in detection. */
  readonly hasMoved?: (op: Operation) => boolean;
  /** Traits whose rule `verify` includes, and which MLIR therefore never gets to report. */
  readonly supersedes?: readonly string[];
  /** `verify` has its own words for a region that ends with the wrong op, so the general checks leave that to it. */
  readonly checksTerminators?: boolean;
  /** MLIR's parser for it looks up the operands only after the regions, as every declarative format does. */
  readonly resolvesOperandsLast?: boolean;
}

export interface TypeHooks {
  /** Reads what follows the mnemonic, in place of the table's format. Undefined keeps the type opaque. */
  readonly parse?: (parser: Parser) => Type | undefined;
  /** Gives the message for a type that breaks a rule. */
  readonly verify?: (type: DialectType) => string | undefined;
}

export interface AttributeHooks {
  /** Where the text gives this parameter its default value, the attribute also has `isDefaultWritten`. */
  readonly marksWrittenDefault?: string;
  readonly parse?: (parser: Parser, type: Type | undefined) => Attribute | undefined;
  readonly verify?: (attribute: DialectAttribute) => string | undefined;
}

/** Names are in full: `gpu.launch`, `gpu.mma_matrix`. A later registration replaces an earlier one, hook by hook. */
export interface DialectBuilder {
  /** Registers for LLVM `first` to `last` only. */
  releases(first: number, last?: number): DialectBuilder;
  /** Says that each op's verifier has every rule of upstream's, but for what it `lacks`. Compare them first. */
  hasEveryRule(): void;
  /** Records for the docs an upstream rule that is left out. `subject` has its sigil, if any: `!llvm.struct`. */
  lacks(subject: string, rule: string): void;
  /** Hooks for ops that the release's table lacks are ignored. */
  op(names: string | readonly string[], hooks: OpHooks): void;
  /** Also declares a type that has no ODS definition. */
  type(name: string, hooks: TypeHooks): void;
  attribute(name: string, hooks: AttributeHooks): void;
  /** `custom<name>` in the formats of this dialect's ops. An op with a missing one is read as opaque. */
  directive(name: string, parse: Directive): void;
  /** `custom<name>` in the formats of this dialect's types and attributes. */
  parameterDirective(name: string, parse: Directive<Parser>): void;
  /** The message for a type mnemonic that the dialect lacks, where it is not ODS's default. */
  unknownType(message: (mnemonic: string) => string): void;
  /** Verifies every op, of any dialect, that carries this attribute of the dialect's. `dialect.*` is any other. */
  discardableAttribute(name: string, verify: VerifyDiscardable): void;
  /** Verifies an attribute of the dialect's on a function's argument or result. */
  signatureAttribute(name: string, verify: (verifier: Verifier, value: Attribute, type: Type) => void): void;
  /** Decides a type constraint of this dialect's ops that the table leaves open, known by its summary. */
  typeConstraint(summary: string, accepts: (type: Type) => boolean): void;
  /** Verifies each op of this dialect that has the trait or interface, before the op's own verifier. */
  trait(name: string, verify: Verify): void;
}

export type RegisterDialect = (dialect: DialectBuilder) => void;
