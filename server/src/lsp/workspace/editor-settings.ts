/** The editor's `mlirGpu` section, by each of the three ways in which the protocol carries it. */

import { SETTINGS_SECTION } from '../../../../shared/settings';
import { isJsonObject } from '../../project/settings';
import type { Connection, InitializeParams } from '../wire/protocol';

type Section = Record<string, unknown>;

export class EditorSettings {
  /** Whether the client answers `workspace/configuration`. */
  canAsk = false;
  private initial: Section = {};
  private pushed: Section = {};
  /** Each document's last answer. An entry is replaced at each question, so that an overtaken answer is lost. */
  private readonly scoped = new Map<string, { section: Section }>();

  constructor(private readonly connection: Connection) {}

  initialize({ capabilities, initializationOptions: options }: InitializeParams): void {
    this.canAsk = capabilities.workspace?.configuration === true;
    this.initial = asSection(options?.[SETTINGS_SECTION] ?? options);
  }

  /** Takes the `settings` of `didChangeConfiguration`. */
  push(settings: unknown): void {
    this.pushed = asSection(asSection(settings)[SETTINGS_SECTION]);
  }

  async ask(uri: string): Promise<void> {
    const entry = { section: this.scoped.get(uri)?.section ?? {} };
    this.scoped.set(uri, entry);
    entry.section = await this.connection.workspace
      .getConfiguration({ scopeUri: uri, section: SETTINGS_SECTION })
      .then(asSection, () => entry.section);
  }

  /** As far as is known now. */
  sectionFor(uri: string): Section {
    return { ...this.initial, ...this.pushed, ...this.scoped.get(uri)?.section };
  }

  forget(uri: string): void {
    this.scoped.delete(uri);
  }
}

/** Editors send null for what is not set, and a nested object for keys with a dot. */
function asSection(json: unknown): Section {
  if (!isJsonObject(json)) return {};
  const { inlayHints, ...rest } = json;
  const nested = Object.entries(asSection(inlayHints)).map(([key, value]) => [`inlayHints.${key}`, value]);
  return Object.fromEntries([...Object.entries(rest), ...nested].filter(([, value]) => value !== null));
}
