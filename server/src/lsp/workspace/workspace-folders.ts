/** Where the editor's documents and folders are on disk. */
import { fileURLToPath } from 'node:url';
import { type Connection, DidChangeWorkspaceFoldersNotification, type InitializeParams } from '../wire/protocol';

/** The folders that the editor has open. */
export class WorkspaceFolders {
  private uris: readonly string[] = [];

  get paths(): string[] {
    return this.uris.flatMap((uri) => pathOf(uri) ?? []);
  }

  initialize(connection: Connection, { workspaceFolders, rootUri }: InitializeParams): void {
    this.uris = workspaceFolders?.map(({ uri }) => uri) ?? (rootUri ? [rootUri] : []);
    connection.onNotification(DidChangeWorkspaceFoldersNotification.type, ({ event: { added, removed } }) => {
      const kept = this.uris.filter((uri) => !removed.some((folder) => folder.uri === uri));
      this.uris = [...kept, ...added.map(({ uri }) => uri)];
    });
  }
}

/** Undefined for what is not a file here, such as an untitled buffer. */
export function pathOf(uri: string): string | undefined {
  try {
    return fileURLToPath(uri);
  } catch {
    return undefined;
  }
}
