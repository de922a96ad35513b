/** The MLIR and C++ names of records. */

import { stripNamespaces } from './cpp';
import type { TableGenRecord } from './records';

export function dialectOf(record: TableGenRecord): TableGenRecord | undefined {
  return record.record('opDialect') ?? record.record('dialect');
}

/** The builtin dialect's name is empty in LLVM 13. */
export function dialectName(dialect: TableGenRecord | undefined): string {
  return dialect?.text('name') ?? 'builtin';
}

export function namespaceOf(record: TableGenRecord): string {
  return stripNamespaces(record.text('cppNamespace') ?? dialectOf(record)?.text('cppNamespace') ?? '');
}

export function opName(record: TableGenRecord): string {
  return `${dialectName(dialectOf(record))}.${record.text('opName')}`;
}

/** The record `GPU_LaunchOp` defines the class `LaunchOp`. */
export function opClassName(record: TableGenRecord): string {
  return record.name.replace(/^[^_]+_(?=.)/, '');
}

/** The name of a type or attribute. One without a mnemonic has none, because the dialect spells it by hand. */
export function definitionName(record: TableGenRecord): string | undefined {
  const mnemonic = record.text('mnemonic');
  return mnemonic && `${dialectName(dialectOf(record))}.${mnemonic}`;
}

export function withoutNamespace(className: string): string {
  return className.replace(/^.*::/, '');
}
