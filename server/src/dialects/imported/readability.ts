/** How much of an imported dialect's syntax can be read. */
import type { ImportedDialect } from '../../ods/import/dialects';
import type { DefinitionSpec, DialectSpec, OpSpec } from '../../ods/schema';
import { compileOpFormat } from '../../syntax/format/op-format';
import { ATTRIBUTES, Definition } from '../../syntax/format/table-definition';
import type { Language } from '../../syntax/language';
import { formatContext } from '../format-context';
import { borrowHooks } from './borrowed-hooks';
import { directiveCalls } from './likeness';

/** A format with an element that the interpreter lacks is stored as a C++ parser is. Gives the ops that have one. */
export function dropUnreadableFormats(
  dialect: ImportedDialect,
  language: Language,
): { dialect: ImportedDialect; unreadable: Set<string> } {
  const context = formatContext(language);
  const unreadable = new Set<string>();
  const compiled = <Spec extends OpSpec | DefinitionSpec>(spec: Spec, compile: () => unknown): Spec => {
    try {
      if (spec.assemblyFormat !== undefined) compile();
      return spec;
    } catch {
      if ('operands' in spec) unreadable.add(spec.name);
      return { ...spec, assemblyFormat: undefined, customParser: true };
    }
  };
  const op = (spec: OpSpec): OpSpec => {
    const directives = new Map(directiveCalls(spec).map(({ name }) => [name, () => undefined]));
    const options = { directives, inferResults: undefined, usesProperties: true };
    return compiled(spec, () => compileOpFormat(spec, options, context));
  };
  const definition = <Spec extends DefinitionSpec>(spec: Spec): Spec =>
    compiled(spec, () => new Definition(ATTRIBUTES, spec.name, spec, {}, new Map(), context));
  const { ops, types, attributes } = dialect;
  return {
    dialect: { ...dialect, ops: ops.map(op), types: types.map(definition), attributes: attributes.map(definition) },
    unreadable,
  };
}

/** The ops that are opaque, always or in some forms, each with what it needs that is C++. */
export function opaqueOps(dialect: DialectSpec): Map<string, string> {
  const source = borrowHooks(dialect);
  const opaque = new Map<string, string>();
  for (const name of dialect.opNames) {
    const spec = dialect.op(name) as OpSpec;
    const hooks = source.ofOp(spec);
    if (hooks.ops.get(name)?.parse) continue;
    const missing = directiveCalls(spec).find((call) => !hooks.directives.has(call.name));
    if (spec.customParser) opaque.set(name, 'its parser is C++');
    else if (missing) opaque.set(name, `custom<${missing.name}> is C++`);
  }
  return opaque;
}
