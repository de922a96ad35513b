/** What the parser needs to know of one LLVM release's dialects. */
import type { Attribute } from '../ir/attributes';
import type { OpDefinition } from '../ir/definition';
import type { Type } from '../ir/types';
import type { Conventions } from './conventions';
import type { OpParser } from './op-parser';
import type { Parser } from './parser';

export interface OpSyntax extends OpDefinition {
  /** Reads what follows the op's name. Undefined where we do not know its syntax, so that it is read as opaque. */
  readonly parse: ((parser: OpParser) => void) | undefined;
}

export interface DialectSyntax {
  readonly name: string;
  readonly opNames: readonly string[];
  /** Projects add ops to it, so a name that it lacks is a mistake only if it is a near miss. */
  readonly isOpen: boolean;
  /** Of its types or its attributes, the hand-written ones too. */
  mnemonics(sigil: '!' | '#'): readonly string[];
  /**
   * Read a type or attribute from its mnemonic on: the lexer stands after the `!gpu.` or `!gpu<`.
   * They give undefined, having read any amount, where the body is to be kept as opaque.
   */
  parseType(parser: Parser): Type | undefined;
  parseAttribute(parser: Parser, type: Type | undefined): Attribute | undefined;
}

export interface Language {
  readonly release: number;
  readonly conventions: Conventions;
  /** Undefined for a dialect that no table covers. */
  dialect(name: string): DialectSyntax | undefined;
  /** Whether this release lacks a dialect that another one has. */
  isOfOtherRelease(dialect: string): boolean;
  op(name: string): OpSyntax | undefined;
}
