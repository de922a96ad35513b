import { selectionsAt } from '../../features/structure/selection';
import type { SelectionRange } from '../wire/protocol';
import type { ServeFeature } from './feature';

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
