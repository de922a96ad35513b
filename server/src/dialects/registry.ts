/** Joins a release's tables with the hand-written dialects. Each dialect, and each op, is set up on first use. */
import type { Attribute } from '../ir/attributes';
import type { Type } from '../ir/types';
import { builtinDialectNames, CORE_DIALECTS, loadDialect } from '../ods/load';
import type { DialectSpec } from '../ods/schema';
import type { RegisteredOp, Rules } from '../semantics/rules';
import type { Verifier, VerifyDiscardable } from '../semantics/verifier';
import { type Conventions, conventionsOf } from '../syntax/conventions';
import { TableSyntax } from '../syntax/format/table-syntax';
import type { DialectSyntax } from '../syntax/language';
import { HAND_WRITTEN } from './all';
import { formatContext } from './format-context';
import { collectHooks, type HookSource } from './hooks';
import { ForeignSyntax } from './imported/foreign-syntax';
import { LLVM_MAIN, withChangesOfMain } from './llvm-main';
import { type OpEnvironment, TableOp } from './table-op';

/** Where the tables of one release come from. */
export interface TableSource {
  readonly dialectNames: readonly string[];
  table(dialect: string): DialectSpec | undefined;
  /** Where given, in place of the hooks that are registered for the release. */
  hooks?(dialect: string): HookSource | undefined;
}

/** Before this release the dlti dialect is all C++. Its hooks say what differs from the first table. */
const FIRST_DLTI_TABLE = 19;
const rulesByRelease = new Map<number, Rules>();

/** The rules of the built-in tables: the same object on every call. */
export function rulesFor(release: number): Rules {
  let rules = rulesByRelease.get(release);
  if (!rules) {
    rules = new Registry(release, builtinTables(release));
    rulesByRelease.set(release, rules);
  }
  return rules;
}

export function builtinTables(release: number): TableSource {
  if (release < FIRST_DLTI_TABLE) {
    return {
      dialectNames: [...builtinDialectNames(release), 'dlti'].sort(),
      table: (dialect) => loadDialect(dialect, dialect === 'dlti' ? FIRST_DLTI_TABLE : release),
    };
  }
  if (release !== LLVM_MAIN)
    return { dialectNames: builtinDialectNames(release), table: (dialect) => loadDialect(dialect, release) };
  const { dialectNames, table: released } = builtinTables(LLVM_MAIN - 1);
  return {
    dialectNames,
    table(dialect) {
      const table = released(dialect);
      return table && withChangesOfMain(table);
    },
  };
}

interface LoadedDialect extends OpEnvironment {
  readonly syntax: DialectSyntax;
}

export class Registry implements Rules {
  readonly conventions: Conventions;
  readonly dialectNames: readonly string[];
  private readonly known: ReadonlySet<string>;
  private readonly dialects = new Map<string, LoadedDialect>();
  /** Only ops that exist, since a file may name any number that do not. */
  private readonly ops = new Map<string, RegisteredOp>();
  private readonly context = formatContext(this);

  constructor(
    readonly release: number,
    private readonly source: TableSource,
  ) {
    this.conventions = conventionsOf(release);
    this.dialectNames = source.dialectNames;
    this.known = new Set(source.dialectNames);
  }

  op(name: string): RegisteredOp | undefined {
    return this.ops.get(name) ?? this.loadOp(name);
  }

  dialect(name: string): DialectSyntax | undefined {
    return this.load(name)?.syntax;
  }

  isOfOtherRelease(dialect: string): boolean {
    return !this.known.has(dialect) && CORE_DIALECTS.has(dialect);
  }

  table(dialect: string): DialectSpec | undefined {
    return this.load(dialect)?.table;
  }

  discardableAttribute(name: string): VerifyDiscardable | undefined {
    const owner = this.ownerOf(name);
    if (!owner) return undefined;
    const { discardableAttributes } = owner.hooks;
    return discardableAttributes.get(name) ?? discardableAttributes.get(`${owner.table.name}.*`);
  }

  signatureAttribute(name: string): ((verifier: Verifier, value: Attribute, type: Type) => void) | undefined {
    return this.ownerOf(name)?.hooks.signatureAttributes.get(name);
  }

  private loadOp(name: string): RegisteredOp | undefined {
    const dialect = this.ownerOf(name);
    const spec = dialect?.table.op(name);
    if (!dialect || !spec) return undefined;
    const op = new TableOp(spec, {
      ...dialect,
      hooks: this.source.hooks?.(dialect.table.name)?.ofOp(spec) ?? dialect.hooks,
    });
    this.ops.set(name, op);
    return op;
  }

  private ownerOf(name: string): LoadedDialect | undefined {
    const dot = name.indexOf('.');
    return dot < 0 ? undefined : this.load(name.slice(0, dot));
  }

  private load(name: string): LoadedDialect | undefined {
    let dialect = this.dialects.get(name);
    if (dialect || !this.known.has(name)) return dialect;
    const table = this.source.table(name);
    if (!table) return undefined;
    const { context } = this;
    const hooks = this.source.hooks?.(name)?.dialect ?? collectHooks(HAND_WRITTEN.get(name), this.release);
    const Syntax = CORE_DIALECTS.has(name) ? TableSyntax : ForeignSyntax;
    dialect = { table, hooks, rules: this, context, syntax: new Syntax(table, hooks, context) };
    this.dialects.set(name, dialect);
    return dialect;
  }
}
