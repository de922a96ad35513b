/** How a dialect's type or attribute is written, for people: `[...]` is optional, and a name stands for a parameter. */
import type { DefinitionSpec, ParameterSpec } from '../../ods/schema';

/** These are parsed by hand, in whole or in part. */
const BODIES: Readonly<Record<string, string>> = {
  '!gpu.mma_matrix': '<rows x columns x type, "AOp" | "BOp" | "COp">',
  '#gpu.object': '<target, [properties = {...},] [kernels = table,] [offload | assembly | bin =] "bytes">',
  '#gpu.kernel_metadata': '<"name", function_type [, arg_attrs = [...]] [, metadata = {...}]>',
  '#gpu.kernel_table': '<[kernel_metadata, ...]>',
  '#acc.routine_info': '<[@routine, ...]>',
};

const MOST_CHOICES = 4;

/** `name` has its sigil. */
export function definitionSyntax(name: string, spec: DefinitionSpec | undefined): string {
  if (name in BODIES || !spec?.assemblyFormat) return name + (BODIES[name] ?? '');
  const { parameters } = spec;
  const body = spec.assemblyFormat
    .replace('struct(params)', parameters.map(keyed).join(', '))
    .replace(/\bparams\b/, parameters.map(placeholder).join(', '))
    .replace(/\$(\w+)\^?/g, (_, used) => parameters.filter((each) => each.name === used).map(placeholder)[0] ?? used)
    .replace(/\((.*?)\)\?/g, '[$1]')
    .replace(/\s*`(.*?)`\s*/g, (_, token) => (token === ',' ? ', ' : token));
  return /^\[?</.test(body) ? name + body : `${name.replace('.', '<')} ${body}>`;
}

function keyed(parameter: ParameterSpec): string {
  const text = `${parameter.name} = ${parameter.value.kind === 'enum' ? placeholder(parameter) : '...'}`;
  return parameter.optional ? `[${text}]` : text;
}

function placeholder({ name, value }: ParameterSpec): string {
  if (value.kind !== 'enum') return name;
  const keywords = value.enum.cases.map(({ keyword }) => keyword);
  return [...keywords.slice(0, MOST_CHOICES), ...(keywords.length > MOST_CHOICES ? ['...'] : [])].join(' | ');
}
