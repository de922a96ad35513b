/** Tells when a config file is changed, created or deleted. */
import { sep } from 'node:path';
import { type Connection, DidChangeWatchedFilesNotification, type InitializeParams } from 'vscode-languageserver/node';
import { CONFIG_FILE_NAME } from '../../../shared/settings';
import { configPathsFor } from '../project/config-file';
import { FileWatcher } from '../project/file-watcher';
import { pathOf } from './uris';

export class ConfigWatcher {
  private readonly ownWatcher: FileWatcher;
  /** A client watches its workspace's folders at most. The rest is left to us. */
  private clientFolders: readonly string[] = [];
  private folders: readonly string[] = [];

  constructor(
    private readonly connection: Connection,
    onChange: () => void,
  ) {
    this.ownWatcher = new FileWatcher(onChange);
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

  /** Takes the folders of all open documents. */
  watch(folders: readonly string[]): void {
    this.folders = folders;
    const isOurs = (path: string): boolean => !this.clientFolders.some((folder) => path.startsWith(folder + sep));
    this.ownWatcher.watch(new Set(folders.flatMap(configPathsFor).filter(isOurs)));
  }
}
