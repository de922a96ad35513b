import { selectionsAt } from '../features/selection';
import type { ServeFeature } from './feature';
import type { SelectionRange } from './protocol';

export const serveSelection: ServeFeature = (connection, requests) => {
  connection.onSelectionRanges(
    requests.onDocument((document, { positions }) =>
      positions.map((position) => {
        const ranges = selectionsAt(document.analysis, document.offsetAt(position));
        const [whole, ...inner] = ranges.map((range) => document.rangeOf(range)).reverse();
        return inner.reduce<SelectionRange>((parent, range) => ({ range, parent }), { range: whole });
      }),
    ),
  );
  return { selectionRangeProvider: true };
};
