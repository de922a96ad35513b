import { type TextEditor, window } from 'vscode';
import { LANGUAGE_ID } from '../../shared/settings';

/** For commands, which a key binding can run anywhere. VS Code shows what they throw. */
export function activeMlirEditor(): TextEditor {
  const editor = window.activeTextEditor;
  if (editor?.document.languageId !== LANGUAGE_ID) throw new Error('Open an MLIR file first.');
  return editor;
}

/** A quick pick draws `$(name)` as an icon, and a quoted symbol may hold that. */
export function withoutIcons(text: string): string {
  return text.replace(/\$\([\w~-]+\)/g, '\\$&');
}
