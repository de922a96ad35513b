/** A small dialect as `llvm-tblgen --dump-json` gives it, and the lines of the file that it claims to come from. */
import { dag, def, dump, op, toy, type } from '../ods/tablegen';

export const TOY_SOURCE = '// The toy dialect.\ndef Toy_BoxType;\ndef Toy_NegateOp;\n';

export function toyDump(opName = 'negate') {
  const i32 = type('$_self.isSignlessInteger(32)', { summary: '32-bit signless integer' });
  const other = def('Dialect', { name: 'other', cppNamespace: '::other' });
  return JSON.stringify(
    dump(
      def('AttrOrTypeDef TypeDef', { dialect: other, mnemonic: 'included', '!locs': ['Other.td:1'] }),
      def('AttrOrTypeDef TypeDef', {
        dialect: toy,
        mnemonic: 'box',
        summary: 'A box of some size',
        parameters: dag({ size: 'unsigned' }),
        assemblyFormat: '`<` $size `>`',
        '!locs': ['Toy.td:2'],
      }),
      op(opName, {
        summary: 'Negates a number',
        description: '\n  Wraps on\n  overflow.\n\n  ```mlir\n  %1 = toy.negate %0 : i32\n  ```\n',
        arguments: dag({ input: i32 }),
        assemblyFormat: '$input attr-dict `:` type($input)',
        '!locs': ['Toy.td:3'],
      }),
      op('by_hand', { hasCustomAssemblyFormat: 1 }),
      op('directed', { assemblyFormat: 'custom<Clauses>(attr-dict)' }),
      op('odd', { assemblyFormat: '$missing attr-dict' }),
    ),
  );
}
