import type { OutlineEntry } from '../../features/structure/outline';
import { SymbolKind } from '../wire/protocol';

/** Only kinds of the protocol's first version, which every client knows. */
export const SYMBOL_KINDS: Record<OutlineEntry['kind'], SymbolKind> = {
  pass: SymbolKind.Namespace,
  module: SymbolKind.Module,
  kernel: SymbolKind.Function,
  function: SymbolKind.Function,
  global: SymbolKind.Variable,
  other: SymbolKind.Constant,
};
