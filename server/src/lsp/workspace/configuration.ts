/** Gives each open document its environment, says when that may have changed, and shows what is wrong with its sources. */
import { dirname } from 'node:path';
import { unescape as decode } from 'node:querystring';
import { setTimeout } from 'node:timers/promises';
import { OUTPUT_SCHEME, SETTINGS_SECTION } from '../../../../shared/settings';
import type { Environment } from '../../document/environment';
import { releaseOfCompiler } from '../../project/compiler/program';
import { findConfigFile } from '../../project/config-file';
import { faultsOf } from '../../project/dialect-tables';
import { environmentFrom } from '../../project/environment';
import { toolFolders } from '../../project/lit/tools';
import { readSettings, type Settings } from '../../project/settings';
import type { ReleasePin } from '../../releases/choice';
import { printable } from '../../text/printable';
import {
  type Connection,
  DidChangeConfigurationNotification,
  type InitializeParams,
  MessageType,
  ShowMessageNotification,
} from '../wire/protocol';
import { ConfigWatcher } from './config-watcher';
import { EditorSettings } from './editor-settings';
import { pathOf } from './workspace-folders';

/** How long first diagnostics may wait for the editor's settings. Editors answer within a few milliseconds. */
const PATIENCE_MS = 250;
const EDITOR_SOURCE = `The editor's ${SETTINGS_SECTION} settings`;

export class Configuration {
  private readonly editor: EditorSettings;
  private readonly watcher: ConfigWatcher;
  /** The folder of each open document, if it is a file. */
  private readonly folders = new Map<string, string | undefined>();
  /** What was last wrong with each source, so that it is shown once. */
  private readonly faults = new Map<string, string | undefined>();
  /** By program. Undefined where it has not answered yet, or names no release. */
  private readonly compilerReleases = new Map<string, { asked: Promise<void>; release?: ReleasePin }>();
  private readonly listeners: ((uri: string) => void)[] = [];

  constructor(
    private readonly connection: Connection,
    private readonly commandLine: Settings,
    private readonly mayHaveChanged: (uri: string) => void,
  ) {
    this.editor = new EditorSettings(connection);
    this.watcher = new ConfigWatcher(connection, () => {
      for (const uri of this.folders.keys()) mayHaveChanged(uri);
    });
    connection.onDidChangeConfiguration(({ settings }) => {
      this.editor.push(settings);
      for (const uri of this.folders.keys()) {
        // What was sent counts at once: a busy editor may answer only after the first diagnostics are out.
        if (this.editor.canAsk) mayHaveChanged(uri);
        void this.refresh(uri);
      }
    });
  }

  initialize(params: InitializeParams): void {
    this.editor.initialize(params);
    this.connection.onInitialized(() => {
      void this.watcher.register(params);
      if (!params.capabilities.workspace?.didChangeConfiguration?.dynamicRegistration) return;
      // A client that refuses keeps the settings that it gave at first.
      this.connection.client.register(DidChangeConfigurationNotification.type).catch(() => undefined);
    });
  }

  /** Where the editor has yet to give the document's settings, a promise of when to stop waiting for them. */
  open(uri: string): Promise<void> | undefined {
    this.folders.set(uri, folderOf(uri));
    this.updateWatcher();
    if (!this.editor.canAsk && this.compilerOf(uri) === undefined) return undefined;
    return Promise.race([this.refresh(uri), setTimeout(PATIENCE_MS, undefined, { ref: false })]);
  }

  close(uri: string): void {
    this.folders.delete(uri);
    this.editor.forget(uri);
    this.watcher.watchTables(uri, undefined);
    this.updateWatcher();
  }

  /** Reads the disk each time: it is asked when a document opens or a source changes, never at an edit. */
  environmentOf(uri: string): Environment {
    const folder = folderOf(uri);
    const configFile = folder === undefined ? undefined : findConfigFile(folder);
    for (const [path, fault] of faultsOf(configFile)) this.show(path, fault);
    this.watcher.watchTables(uri, configFile?.settings.dialects);
    const { settings: editor, faults } = readSettings(this.editor.sectionFor(uri), 'editor');
    // Documents differ in these settings, so one that has no fault does not show that another's is mended.
    for (const fault of faults) this.show(EDITOR_SOURCE, fault, fault);
    const compilerRelease = this.compilerReleases.get(this.compilerOf(uri) ?? '')?.release;
    return environmentFrom({ commandLine: this.commandLine, editor, configFile, compilerRelease });
  }

  editorSettingsOf(uri: string): Settings {
    return readSettings(this.editor.sectionFor(uri), 'editor').settings;
  }

  /** `listener` hears of each document whose editor settings may have changed. */
  onEditorSettings(listener: (uri: string) => void): void {
    this.listeners.push(listener);
  }

  /** The user's own compiler. A config file has no say in it. */
  compilerOf(uri: string): string | undefined {
    return this.commandLine.mlirOpt ?? this.editorSettingsOf(uri).mlirOpt;
  }

  /** The same for a file that need not be open. */
  askForCompiler(uri: string): Promise<string | undefined> {
    return this.afterAsking(uri, () => this.compilerOf(uri));
  }

  /** The folders whose programs a lit test may run, in the order in which they are searched. */
  toolsOf(uri: string): string[] {
    const named = [...(this.commandLine.tools ?? []), ...(this.editorSettingsOf(uri).tools ?? [])];
    return toolFolders(named, this.compilerOf(uri));
  }

  /** The same for a file that need not be open. */
  askForTools(uri: string): Promise<string[]> {
    return this.afterAsking(uri, () => this.toolsOf(uri));
  }

  private async afterAsking<T>(uri: string, read: () => T): Promise<T> {
    if (this.editor.canAsk) await this.editor.ask(uri);
    const value = read();
    if (!this.folders.has(uri)) this.editor.forget(uri);
    return value;
  }

  private async refresh(uri: string): Promise<void> {
    if (this.editor.canAsk) await this.editor.ask(uri);
    this.mayHaveChanged(uri);
    for (const listener of this.listeners) listener(uri);
    const program = this.compilerOf(uri);
    if (program === undefined) return;
    await this.askForRelease(program);
    this.mayHaveChanged(uri);
  }

  private askForRelease(program: string): Promise<void> {
    const known = this.compilerReleases.get(program);
    if (known) return known.asked;
    const asked: Promise<void> = releaseOfCompiler(program).then(
      (release) => void this.compilerReleases.set(program, { asked, release }),
    );
    this.compilerReleases.set(program, { asked });
    return asked;
  }

  private updateWatcher(): void {
    this.watcher.watch([...new Set(this.folders.values())].filter((folder) => folder !== undefined));
  }

  private show(source: string, fault: string | undefined, key = source): void {
    if (this.faults.get(key) === fault) return;
    this.faults.set(key, fault);
    if (fault === undefined) return;
    // VS Code makes a link of `[text](target)` in a message.
    const message = printable(`${source}: ${fault}`).replaceAll('](', '] (');
    void this.connection.sendNotification(ShowMessageNotification.type, { type: MessageType.Error, message });
  }
}

function folderOf(uri: string): string | undefined {
  const path = pathOf(uri.startsWith(`${OUTPUT_SCHEME}:`) ? decode(uri.slice(uri.indexOf('?') + 1)) : uri);
  return path && dirname(path);
}
