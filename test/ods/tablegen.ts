/** Builds small dumps in the shape that `llvm-tblgen --dump-json` gives. */

import { type ImportOptions, importDialects } from '../../server/src/ods/import/dialects';

/** A record, which is numbered and replaced by a reference when it is dumped. */
export class Def {
  constructor(
    readonly classes: string[],
    readonly fields: object,
    readonly name?: string,
  ) {}
}

export const def = (classes: string, fields: object = {}, name?: string) => new Def(classes.split(' '), fields, name);

export const dag = (args: Record<string, Def | string>) => ({
  kind: 'dag',
  args: Object.entries(args).map(([name, value]) => [value, name]),
});

export const code = (predExpr: string) => def('Pred CPred', { predExpr });

export const combined = (combiner: string, children: Def[], fields: object = {}) =>
  def('Pred CombinedPred', { kind: def('PredCombinerKind', {}, `PredCombiner${combiner}`), children, ...fields });

const predicateOf = (condition: string | Def) => (typeof condition === 'string' ? code(condition) : condition);

export const type = (condition: string | Def, fields: object = {}) =>
  def('TypeConstraint Type', { predicate: predicateOf(condition), summary: 'some type', ...fields });

export const attribute = (condition: string | Def, fields: object = {}, name?: string) =>
  def('Attr', { predicate: predicateOf(condition), summary: 'some attribute', ...fields }, name);

export const toy = def('Dialect', { name: 'toy', cppNamespace: '::mlir::toy' }, 'Toy_Dialect');

export const op = (opName: string, fields: object = {}, name = `Toy_${opName}Op`) =>
  def('Op', { opDialect: toy, opName, ...fields }, name);

export function dump(...roots: Def[]) {
  const instances: Record<string, string[]> = {};
  const json: Record<string, unknown> = { '!instanceof': instances };
  const names = new Map<Def, string>();
  const refer = (_: string, value: unknown) => {
    if (!(value instanceof Def)) return value;
    if (!names.has(value)) {
      const name = value.name ?? `anonymous_${names.size}`;
      names.set(value, name);
      for (const className of value.classes) instances[className] = [...(instances[className] ?? []), name];
      json[name] = JSON.parse(JSON.stringify({ '!superclasses': value.classes, ...value.fields }, refer));
    }
    return { kind: 'def', def: names.get(value) };
  };
  JSON.stringify(roots, refer);
  return json;
}

/** Imports the toy dialect, without the fields that are undefined. */
export function importToy(roots: Def[], options: ImportOptions = {}) {
  const [dialect] = importDialects([dump(...roots)], { dialects: ['toy'], ...options });
  return JSON.parse(JSON.stringify(dialect));
}

export const importOp = (fields: object, ...others: Def[]) =>
  importToy([op('subject', fields), ...others]).ops.find((spec) => spec.name === 'toy.subject');
