/** The names in an op's dictionary, and the values that the place of an attribute calls for. */

import { dialectOf } from '../../ir/dialect-name';
import { printAttribute } from '../../ir/print';
import type { OpAttributeSpec } from '../../ods/schema';
import type { Rules } from '../../semantics/rules';
import { keywordsOf } from '../../syntax/format/enum-keywords';
import { enumAttribute } from '../../syntax/format/stripped';
import { CHIPS } from '../../targets/chips';
import { type Candidate, labelled } from './candidate';
import { openBrackets } from './expectations';
import type { Expectations } from './recorder';
import type { Site } from './site';

const BUILTIN_ATTRIBUTES = ['true', 'false', 'unit', 'dense', 'array', 'affine_map', 'affine_set', 'strided'];
const ADDRESS_SPACES = ['gpu.address_space', 'amdgpu.address_space', 'nvvm.memory_space'];
const FUNCTION_DIALECTS = ['gpu', 'nvvm', 'rocdl'];
/** What hand-written syntax spells outside the dictionary. */
const SIGNATURE_PARTS = ['sym_name', 'sym_visibility', 'function_type', 'arg_attrs', 'res_attrs'];

export function builtinAttributes({ conventions }: Rules): Candidate[] {
  return labelled(
    'keyword',
    BUILTIN_ATTRIBUTES.filter((keyword) => !conventions.absentKeywords.has(keyword)),
  );
}

export function attributeNames({ analysis: { rules } }: Site, { op, before }: Expectations): Candidate[] {
  const spec = op && rules.op(op.name)?.spec;
  const entries = ownDictionary(before);
  if (!op || !spec || entries === undefined) return [];
  const spelt = spec.assemblyFormat?.match(/(?<=\$)\w+/g) ?? SIGNATURE_PARTS;
  const taken = new Set([...(op.form === 'generic' ? [] : spelt), ...(entries.match(/(?<=[{,]\s*)[\w$.]+/g) ?? [])]);
  const inherent = spec.attributes.map(({ name, constraint, syntax }): Candidate => {
    return {
      kind: 'attribute-name',
      label: name,
      detail: constraint.summary,
      text: syntax === 'unit' ? name : `${name} = `,
    };
  });
  return [...inherent, ...labelled('attribute-name', discardableNames(rules, op.name))].filter(
    ({ label }) => !taken.has(label),
  );
}

/** Enum cases, address spaces and chips. In a string, only those that are strings. */
export function attributeValues(site: Site, { op, before, constructs }: Expectations): Candidate[] {
  const { rules } = site.analysis;
  const opener = openBrackets(before).at(-1);
  const container =
    opener === undefined ? undefined : /[#!\w.]*<$/.exec(before.slice(Math.max(0, opener - 32), opener + 1))?.[0];
  const name = /([\w$.]+)\s*=\s*$/.exec(before.slice(-128))?.[1];
  let values: Candidate[] = [];
  if (name === 'chip') {
    const chips = CHIPS.filter(({ dialect, isRetired }) => !isRetired && container === `#${dialect}.target<`);
    values = labelled(
      'constant',
      chips.map((chip) => `"${chip.name}"`),
    );
  } else if (container === '!gpu.mma_matrix<' && /,\s*$/.test(before.slice(-128))) {
    values = labelled('constant', ['"AOp"', '"BOp"', '"COp"']);
  } else if (container === 'memref<' && constructs.has('attribute')) {
    values = ADDRESS_SPACES.flatMap((definition) => wrappedCases(rules, definition));
  } else if (ownDictionary(before) !== undefined) {
    const spec = op && rules.op(op.name)?.spec.attributes.find((attribute) => attribute.name === name);
    values = spec ? casesOf(rules, spec) : [];
  }
  if (!site.isInString) return values;
  return labelled(
    'constant',
    values.filter(({ label }) => label[0] === '"').map(({ label }) => label.slice(1, -1)),
  );
}

/** The text of the open `{...` or `<{...`, where that belongs to the op and not to an argument or another attribute. */
function ownDictionary(before: string): string | undefined {
  const open = openBrackets(before);
  return /^<?\{$/.test(open.map((at) => before[at]).join('')) ? before.slice(open.at(-1)) : undefined;
}

function discardableNames(rules: Rules, opName: string): string[] {
  if (opName === 'builtin.module') return ['gpu.container_module'];
  if (opName.endsWith('.global')) return ['acc.declare'];
  if (!opName.endsWith('.func')) return [];
  return FUNCTION_DIALECTS.flatMap((dialect) => [
    ...(rules.table(dialect)?.discardableAttributes.map(({ name }) => name) ?? []),
    `${dialect}.kernel`,
  ]).concat('acc.routine_info');
}

function casesOf(rules: Rules, spec: OpAttributeSpec): Candidate[] {
  if (spec.definition) return wrappedCases(rules, spec.definition);
  // Before dimensions were an enum, only the verifier knew them.
  if (spec.name === 'dimension' && spec.storage === 'string') return labelled('constant', ['"x"', '"y"', '"z"']);
  if (spec.valueType === 'i1') return labelled('constant', ['true', 'false']);
  return (spec.enum?.cases ?? []).map(({ keyword, value }): Candidate => {
    if (spec.storage === 'string') return { kind: 'constant', label: `"${keyword}"` };
    const text = `${value} : ${spec.valueType ?? 'i32'}`;
    return { kind: 'constant', label: keyword, text, detail: text };
  });
}

function wrappedCases(rules: Rules, name: string): Candidate[] {
  const cases = rules.table(dialectOf(name))?.attribute(name)?.enum;
  const spellings = (cases ? keywordsOf(cases) : []).map((keyword) =>
    printAttribute(enumAttribute(rules, name, keyword)),
  );
  return labelled('constant', spellings);
}
