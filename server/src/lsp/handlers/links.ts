/** Links are listed without targets: the disk is asked only about the one that is followed. */

import { promises as fs } from 'node:fs';
import { dirname, isAbsolute, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type FilePlace, linksInSteps } from '../../features/navigation/links';
import { encodeList } from '../wire/encoded-list';
import { pathOf } from '../workspace/workspace-folders';
import type { ServeFeature } from './requests';

/** Editors ask again after each pause in typing, and the protocol has no request for a range. */
const MOST_LINKS = 100_000;
/** Even to look for a file on a Windows share is to contact the host that the text names. */
const NETWORK_PATH = /^[\\/]{2}/;

export const serveLinks: ServeFeature = (connection, requests) => {
  connection.onDocumentLinks(
    requests.inSteps(function* (document) {
      return yield* encodeList(yield* linksInSteps(document.analysis.buffer, MOST_LINKS), (link) => ({
        range: document.rangeOf(link),
        data: { uri: document.uri, ...link.place },
      }));
    }),
  );
  connection.onDocumentLinkResolve(async (link) => {
    const { uri, file, line, column }: Partial<FilePlace & { uri: string }> = link.data ?? {};
    if (typeof file !== 'string' || NETWORK_PATH.test(file)) return link;
    const ownPath = uri && pathOf(uri);
    const folders = [...(ownPath ? [dirname(ownPath)] : []), ...requests.workspace.folders.paths];
    for (const path of isAbsolute(file) ? [file] : folders.map((folder) => resolve(folder, file))) {
      const stats = await fs.stat(path).catch(() => undefined);
      if (stats?.isFile()) return { ...link, target: `${pathToFileURL(path)}#L${line},${column}` };
    }
    return link;
  });
  return { documentLinkProvider: { resolveProvider: true } };
};
