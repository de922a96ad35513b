/** Resolves C++ class names to what they mean in MLIR, across all the dialects being imported. */

import type { AttributePredicate, TypePredicate } from '../schema';
import { stripNamespaces } from './cpp';
import { enumPredicate, enumRecords, type ImportedEnum, importEnum } from './enums';
import { floatKeyword, knownAttributeClasses, knownTypeClasses } from './known-classes';
import { definitionName, namespaceOf, opClassName, opName } from './record-names';
import type { TableGenDump } from './records';

export class ClassIndex {
  private readonly types = new Map<string, TypePredicate>(knownTypeClasses());
  private readonly attributes = new Map<string, AttributePredicate>(knownAttributeClasses());
  private readonly enums = new Map<string, ImportedEnum>();
  private readonly ops = new Map<string, string>([['ModuleOp', 'builtin.module']]);

  constructor(dumps: readonly TableGenDump[]) {
    for (const dump of dumps) this.add(dump);
  }

  type(className: string, namespace: string): TypePredicate | undefined {
    const float = floatKeyword(stripNamespaces(className).replace(/Type$/, ''));
    return float ? { kind: 'float', name: float } : lookUpGlobalFirst(this.types, className, namespace);
  }

  attribute(className: string, namespace: string): AttributePredicate | undefined {
    return lookUpGlobalFirst(this.attributes, className, namespace);
  }

  enum(className: string, namespace: string): ImportedEnum | undefined {
    return lookUp(this.enums, className, namespace);
  }

  op(className: string, namespace: string): string | undefined {
    return lookUp(this.ops, className, namespace);
  }

  allEnums(): ImportedEnum[] {
    return [...this.enums.values()];
  }

  private add(dump: TableGenDump): void {
    for (const record of dump.instancesOf('Op')) {
      define(this.ops, namespaceOf(record), opClassName(record), opName(record));
    }
    for (const record of dump.instancesOf('AttrOrTypeDef')) {
      const name = definitionName(record);
      if (name === undefined) continue;
      const className = record.text('cppClassName');
      if (record.is('TypeDef')) define(this.types, namespaceOf(record), className, { kind: 'dialectType', name });
      else define(this.attributes, namespaceOf(record), className, { kind: 'dialectAttribute', name });
    }
    for (const [className, classes] of [
      ['TypeInterface', this.types],
      ['AttrInterface', this.attributes],
    ] as const) {
      for (const record of dump.instancesOf(className)) {
        const name = record.text('cppInterfaceName') ?? record.text('cppClassName') ?? record.name;
        define<unknown>(classes, namespaceOf(record), name, { kind: 'interface', name });
      }
    }
    for (const record of enumRecords(dump)) {
      const imported = importEnum(record, dump);
      define(this.enums, namespaceOf(record), record.text('className'), imported);
      if (record.flag('genSpecializedAttr')) {
        const className = record.text('specializedAttrClassName');
        define(this.attributes, namespaceOf(record), className, enumPredicate(record, imported.spec));
      }
    }
  }
}

/** The first definition wins, so the known classes keep their meaning. */
function define<T>(classes: Map<string, T>, namespace: string, className: string | undefined, meaning: T): void {
  const qualified = namespace ? `${namespace}::${className}` : className;
  if (qualified && !classes.has(qualified)) classes.set(qualified, meaning);
}

/** The normal form drops `mlir::`, so a dialect's own `IntegerType` must not hide the builtin one. */
function lookUpGlobalFirst<T>(classes: ReadonlyMap<string, T>, className: string, namespace: string): T | undefined {
  return classes.get(stripNamespaces(className)) ?? lookUp(classes, className, namespace);
}

/** Looks from the innermost namespace outwards, then allows for a `using` declaration if the name is unambiguous. */
function lookUp<T>(classes: ReadonlyMap<string, T>, className: string, namespace: string): T | undefined {
  const name = stripNamespaces(className).trim();
  const enclosing = namespace === '' || /^\s*(?:::|mlir::)/.test(className) ? [] : namespace.split('::');
  for (let depth = enclosing.length; depth >= 0; depth--) {
    const found = classes.get([...enclosing.slice(0, depth), name].join('::'));
    if (found !== undefined) return found;
  }
  const candidates = [...classes.keys()].filter((qualified) => qualified.endsWith(`::${name}`));
  return candidates.length === 1 ? classes.get(candidates[0]) : undefined;
}
