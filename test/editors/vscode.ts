/** A real VS Code with the built extension, used through its keyboard and its screen as a person would. */
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { type Browser, chromium, type Locator, type Page } from 'playwright-core';
import { type CodeServer, startCodeServer } from './code-server';
import { findProgram } from './programs';

/** In milliseconds, for any one thing to appear on a slow, busy machine. */
const PATIENCE = 90_000;

/** None of these changes what a key does. */
const QUIET_SETTINGS = {
  'chat.disableAIFeatures': true,
  'editor.minimap.enabled': false,
  'extensions.autoCheckUpdates': false,
  'extensions.ignoreRecommendations': true,
  'files.autoSave': 'off',
  'json.schemaDownload.enable': false,
  'workbench.reduceMotion': 'on',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.startupEditor': 'none',
};

export interface Options {
  /** The workspace's files, by relative path. */
  files?: Record<string, string>;
  /** The user's settings. */
  settings?: object;
  /** One of `files`, a `.code-workspace`, to open instead of the folder. */
  workspace?: string;
  /** False leaves the workspace in Restricted Mode. */
  trusted?: boolean;
  /** Other `.vsix` files to install. */
  extensions?: string[];
  /** Device pixels for each CSS pixel. */
  scale?: number;
}

export class VSCode {
  page: Page;
  readonly home = mkdtempSync(join(tmpdir(), 'mlir-gpu-vscode-'));
  readonly folder = join(this.home, 'project');
  private server?: CodeServer;
  private browser?: Browser;

  static async start(options: Options = {}): Promise<VSCode> {
    const code = new VSCode();
    try {
      await code.launch(options);
      return code;
    } catch (error) {
      await code.stop();
      throw error;
    }
  }

  async stop(): Promise<void> {
    await Promise.allSettled([this.browser?.close(), this.server?.stop()]);
    rmSync(this.home, { recursive: true, force: true, maxRetries: 5 });
  }

  /** The text editor of the active group. */
  get editor(): Locator {
    return this.page.locator('.editor-group-container.active .editor-instance > .monaco-editor');
  }

  write(path: string, text: string): void {
    writeWithFolders(join(this.folder, path), text);
  }

  read(path: string): string {
    return readFileSync(join(this.folder, path), 'utf8');
  }

  async open(path: string): Promise<void> {
    await this.quickOpen(join(this.folder, path));
    await this.pick(basename(path));
    await this.page.locator(`.monaco-editor.focused[data-uri$="/${path}"]`).waitFor();
  }

  /** Runs a command by its title in the palette. */
  async command(title: string): Promise<void> {
    await this.quickOpen(`>${title}`);
    await this.pick(title);
  }

  /** Opens the quick input with a query: `>` for commands, `@` for symbols, `:` for a line. */
  async quickOpen(query: string): Promise<void> {
    const input = this.page.locator('.quick-input-widget .quick-input-box input');
    // Keys are lost while the workbench is starting.
    await this.retry(() => this.page.keyboard.press('F1'), input);
    await input.fill(query);
  }

  /** Chooses the first row of the open quick pick that contains `text`. */
  async pick(text: string | RegExp): Promise<void> {
    await this.page.locator('.quick-input-list .monaco-list-row', { hasText: text }).first().click();
  }

  /** Both count from 1, as in the status bar. */
  async goTo(line: number, column: number): Promise<void> {
    await this.quickOpen(`:${line}:${column}`);
    await this.pick(new RegExp(`line ${line}\\b`, 'i'));
    await this.cursorAt(line, column);
  }

  async cursorAt(line: number, column: number): Promise<void> {
    await this.see('.statusbar-item', new RegExp(`Ln ${line}, Col ${column}\\b`));
  }

  /** Waits until the status bar counts these problems. */
  async problems(errors: number, warnings = 0): Promise<void> {
    await this.see('[id="status.problems"]', new RegExp(`^\\s*${errors}\\s+${warnings}\\b`));
  }

  /** Waits for a visible element that contains `text`. */
  async see(selector: string, text?: string | RegExp): Promise<Locator> {
    const element = this.page.locator(selector, { hasText: text }).filter({ visible: true }).first();
    await element.waitFor();
    return element;
  }

  /** Repeats an action until `result` shows, for one that does nothing until its provider is ready. */
  async retry(action: () => Promise<unknown>, result: Locator): Promise<void> {
    for (const deadline = Date.now() + PATIENCE; ; ) {
      await action();
      try {
        return await result.first().waitFor({ timeout: 5000 });
      } catch (error) {
        if (Date.now() > deadline) throw error;
      }
    }
  }

  private async launch({ files = {}, settings, workspace, trusted = true, extensions = [], scale }: Options) {
    mkdirSync(this.folder);
    for (const [path, text] of Object.entries(files)) this.write(path, text);
    const user = { ...QUIET_SETTINGS, 'security.workspace.trust.startupPrompt': 'never', ...settings };
    writeWithFolders(join(this.home, 'data/User/settings.json'), JSON.stringify(user));
    this.server = await startCodeServer(this.home, extensions, trusted ? ['--disable-workspace-trust'] : []);

    this.browser = await chromium.launch({
      executablePath: findProgram('chromium'),
      args: ['--disable-gpu', '--disable-quic', '--disable-background-networking', '--disable-component-update'],
    });
    this.page = await this.browser.newPage({ viewport: { width: 1280, height: 800 }, deviceScaleFactor: scale });
    this.page.setDefaultTimeout(PATIENCE);
    // The workbench would otherwise ask its makers' hosts for news and web views.
    await this.page.context().route(/^https?:\/\/(?!127\.0\.0\.1:)/, (route) => route.abort());
    const query = workspace ? { workspace: join(this.folder, workspace) } : { folder: this.folder };
    await this.page.goto(`${this.server.url}/?${new URLSearchParams(query)}`);
    await this.see('.explorer-folders-view');
  }
}

function writeWithFolders(path: string, text: string): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}
