import { PASSES_REQUEST, type Pass } from '../../../../shared/passes';
import { passesOf } from '../../features/structure/passes';
import type { Range } from '../wire/protocol';
import type { ServeFeature } from './feature';

export const servePasses: ServeFeature = (connection, requests) => {
  connection.onRequest(
    PASSES_REQUEST,
    requests.onDocument((document): Pass<Range>[] =>
      passesOf(document.analysis).map((pass) => ({
        ...pass,
        range: document.rangeOf(pass.range),
        headerRange: document.rangeOf(pass.headerRange),
        bodyRange: document.rangeOf(pass.bodyRange),
      })),
    ),
  );
  return {};
};
