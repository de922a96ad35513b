import type { Analysis } from '../../server/src/document/analysis';
import type { Item } from '../../server/src/ir/item';
import { Operation } from '../../server/src/ir/operation';
import { printType } from '../../server/src/ir/print';
import { walk } from '../../server/src/ir/walk';

/** All that an analysis knows, as plain data: its diagnostics, and each item with its symbol, places and bindings. */
export function snapshot(analysis: Analysis) {
  const items: string[] = [];
  for (const chunk of analysis.chunks) {
    items.push(`chunk ${chunk.start}-${chunk.end}`);
    walk(chunk.body, (item) => items.push(describe(item)));
  }
  return { diagnostics: analysis.diagnostics(), items };
}

function describe(item: Item): string {
  const parts: unknown[] = [
    `${item.start}-${item.end}`,
    'name' in item && item.name,
    ...item.mentions.map((mention) => mention.focusStart),
  ];
  if (item instanceof Operation) {
    parts.push(item.form, item.symbolName);
    parts.push(...item.results.map((value) => `${value.name}@${value.focusStart}:${printType(value.type)}`));
    parts.push(...item.operands.map((use) => `${use.focusStart}->${use.value?.focusStart}`));
    parts.push(...item.regions.filter(({ length }) => length > 0).map(({ start, end }) => `{${start}-${end}}`));
  }
  return parts.join(' ');
}
