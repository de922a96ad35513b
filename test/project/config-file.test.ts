import assert from 'node:assert/strict';
import manifest from '../../package.json';
import { findConfigFile } from '../../server/src/project/config-file';
import { settingsOf } from '../../server/src/project/settings';
import { CONFIG_FILE_NAME as CONFIG, SETTINGS_SECTION } from '../../shared/settings';
import { GENERATED } from '../../tools/docs/pages';
import { temporaryProject } from '../support/project';

describe('a config file', () => {
  const project = temporaryProject();
  const read = (text) => {
    project.write(CONFIG, text);
    return findConfigFile(project.path());
  };

  it('is the nearest in the folder or above, with nothing inherited', () => {
    project.write(CONFIG, '{"llvm": 15}');
    project.write(`a/${CONFIG}`, '{}');
    assert.deepEqual(findConfigFile(project.path('b/c')).settings, { llvm: 15 });
    assert.deepEqual(findConfigFile(project.path('a/c')).settings, {});
  });

  it('may have a BOM, CRLF and $schema', () => {
    const { settings, fault } = read('\uFEFF{\r\n\t"$schema": "s.json",\r\n\t"llvm": 18\r\n}\r\n');
    assert.deepEqual([settings, fault], [{ llvm: 18 }, undefined]);
  });

  for (const [text, fault] of [
    ['{\n"llvm": auto\n}\n', /^invalid JSON on line 2: Unexpected token 'a'$/],
    ['{\r\n"$schema": "long enough to be cut",\r\n"llvm": [1e3, true, x],\r\n"a": 1}', /line 3: Unexpected token 'x'$/],
    ['{\n"llvm": 15,\n}\n', /^invalid JSON on line 3: Expected double-quoted property name$/],
    ['{\n"llvm": 15\n\n', /^invalid JSON on line 2: /],
    ['{}\n\n{}', /^invalid JSON on line 3: /],
    ['', /^invalid JSON on line 1: /],
    ['[15]', /^expected a JSON object/],
    ['null', /^expected a JSON object/],
    ['{"lvm": 15}', /^unknown key "lvm"; did you mean "llvm"\?$/],
    ['{"LLVM": 15}', /did you mean "llvm"/],
    ['{"__proto__": 15}', /^unknown key "__proto__"; the keys are "llvm"/],
    ['{"llvm": 12}', /^"llvm" does not take 12; it takes "auto", 13, 14, .* 22$/],
    ['{"llvm": "15"}', /does not take "15"/],
  ]) {
    it(`names the fault in ${JSON.stringify(text)}`, () => assert.match(read(text).fault, fault));
  }

  it('keeps its valid keys beside a wrong one', () => {
    assert.deepEqual(read('{"llvm": 15, "colour": 1}').settings, { llvm: 15 });
  });

  it('says why it cannot be read', () => {
    project.write(`${CONFIG}/file`, '');
    assert.match(findConfigFile(project.path()).fault, /directory/);
  });
});

describe("the extension's manifest", () => {
  const { configuration, jsonValidation } = manifest.contributes;

  it('declares the settings as the server does', () => {
    const declared = [...settingsOf('editor')].map(([key, { schema }]) => [
      `${SETTINGS_SECTION}.${key}`,
      { scope: 'resource', ...schema },
    ]);
    // The rest, such as the off switch, never reach the server.
    const forDocuments = Object.entries(configuration.properties).filter(([, { scope }]) => scope === 'resource');
    assert.deepEqual(Object.fromEntries(forDocuments), Object.fromEntries(declared));
  });

  it('gives config files the generated schema', () => {
    const { url } = jsonValidation.find(({ fileMatch }) => fileMatch === CONFIG);
    assert.ok(JSON.parse(GENERATED[url.replace('./', '')]()).properties.llvm.enum.includes(18));
  });
});
