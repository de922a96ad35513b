/** Tells when a config file or a table that it lists is changed, created or deleted. */
import { sep } from 'node:path';
import { CONFIG_FILE_NAME } from '../../../../shared/settings';
import { configPathsFor } from '../../project/config-file';
import { FileWatcher } from '../../project/file-watcher';
import { type Connection, DidChangeWatchedFilesNotification, type InitializeParams } from '../wire/protocol';
import { pathOf } from './workspace-folders';

export class ConfigWatcher {
  private readonly ownWatcher: FileWatcher;
  private readonly tableWatcher: FileWatcher;
  /** By document. */
  private readonly tables = new Map<string, readonly string[]>();
  /** A client watches its workspace's folders at most. The rest is left to us. */
  private clientFolders: readonly string[] = [];
  private folders: readonly string[] = [];

  constructor(
    private readonly connection: Connection,
    onChange: () => void,
  ) {
    this.ownWatcher = new FileWatcher(onChange);
    this.tableWatcher = new FileWatcher(onChange);
    connection.onDidChangeWatchedFiles(onChange);
  }

  async register({ capabilities, workspaceFolders }: InitializeParams): Promise<void> {
    if (!capabilities.workspace?.didChangeWatchedFiles?.dynamicRegistration) return;
    const watchers = [{ globPattern: `**/${CONFIG_FILE_NAME}` }];
    this.clientFolders = await this.connection.client
      .register(DidChangeWatchedFilesNotification.type, { watchers })
      .then(
        () => (workspaceFolders ?? []).flatMap(({ uri }) => pathOf(uri) ?? []),
        () => [],
      );
    this.watch(this.folders);
  }

  /** Tables often lie in a build folder, which editors leave unwatched. */
  watchTables(uri: string, paths: readonly string[] | undefined): void {
    if (paths) this.tables.set(uri, paths);
    else this.tables.delete(uri);
    this.tableWatcher.watch(new Set([...this.tables.values()].flat()));
  }

  /** Takes the folders of all open documents. */
  watch(folders: readonly string[]): void {
    this.folders = folders;
    const isOurs = (path: string): boolean => !this.clientFolders.some((folder) => path.startsWith(folder + sep));
    this.ownWatcher.watch(new Set(folders.flatMap(configPathsFor).filter(isOurs)));
  }
}
