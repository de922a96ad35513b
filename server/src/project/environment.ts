/** Joins the sources of settings into what an analysis is given. */
import type { Environment } from '../document/environment';
import type { Pinned, ReleasePin } from '../releases/choice';
import type { ConfigFile } from './config-file';
import { loadDialectTables } from './dialect-tables';
import type { Settings } from './settings';

export interface Sources {
  readonly commandLine: Settings;
  readonly editor?: Settings;
  readonly configFile: ConfigFile | undefined;
  /** That of the user's compiler, which counts where no setting names one. */
  readonly compilerRelease?: ReleasePin;
}

/** Equal sources give deeply equal environments, which is how the server tells that nothing has changed. */
export function environmentFrom(sources: Sources): Environment {
  const { editor, configFile } = sources;
  const passes = strongest('pipeline', sources);
  return {
    rules: loadDialectTables(configFile?.settings.dialects).rules,
    release: strongest('llvm', sources) ?? sources.compilerRelease,
    target: strongest('target', sources),
    pipeline: passes && { passes: passes.value, origin: passes.origin },
    severities: { ...configFile?.settings.severities, ...editor?.severities },
  };
}

function strongest<Key extends keyof Settings>(
  key: Key,
  { commandLine, editor, configFile }: Sources,
): Pinned<NonNullable<Settings[Key]>> | undefined {
  const from = (settings: Settings | undefined, origin: string): Pinned<NonNullable<Settings[Key]>> | undefined => {
    const value = settings?.[key];
    return value === undefined ? undefined : { value, origin };
  };
  return (
    from(commandLine, `--${key}`) ??
    from(editor, "the editor's settings") ??
    (configFile && from(configFile.settings, configFile.path))
  );
}
