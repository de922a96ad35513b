import assert from 'node:assert/strict';
import { importDialects } from '../../server/src/ods/import/dialects';
import { attribute, code, dag, def, dump, importOp, importToy, op, toy, type } from './tablegen';

const native = (trait) => def('Trait NativeTrait', { trait });
const i32 = type('$_self.isSignlessInteger(32)', { builderCall: '$_builder.getIntegerType(32)' });
const speed = def('Attr EnumAttrInfo', {
  className: 'Speed',
  cppNamespace: '::mlir::toy',
  summary: 'a speed',
  enumerants: [
    def('EnumCase', { symbol: 'Slow', str: 'slow', value: 0 }),
    def('EnumCase', { symbol: 'Fast', str: 'fast', value: 5 }),
  ],
  underlyingType: 'uint32_t',
  constBuilderCall: 'build($0)',
  genSpecializedAttr: 1,
  specializedAttrClassName: 'SpeedAttr',
  storageType: '::mlir::toy::SpeedAttr',
  predicate: code('isa<::mlir::toy::SpeedAttr>($_self)'),
  valueType: i32,
});

describe('importing ops', () => {
  it('sorts arguments into operands and attributes, through their wrappers', () => {
    const many = def('TypeConstraint Variadic', { baseType: i32, predicate: code('true'), summary: 'variadic of i32' });
    const name = attribute('true', { storageType: ' ::mlir::StringAttr ' }, 'SymbolNameAttr');
    const spec = importOp({ arguments: dag({ name, sizes: def('OpVariable Arg', { constraint: many }) }) });
    assert.deepEqual(spec.operands, [
      {
        name: 'sizes',
        arity: 'variadic',
        constraint: { predicate: { kind: 'any' }, summary: 'variadic of i32' },
        buildableType: 'i32',
      },
    ]);
    assert.equal(spec.attributes.length, 1);
    assert.deepEqual([spec.attributes[0].syntax, spec.attributes[0].storage], ['symbolName', 'string']);
  });

  it('writes a composite buildable type as MLIR', () => {
    const builderCall = '::mlir::VectorType::get({2, 4} , $_builder.getType<::mlir::BFloat16Type>() );';
    const spec = importOp({ results: dag({ out: type('true', { builderCall }) }) });
    assert.equal(spec.results[0].buildableType, 'vector<2x4xbf16>');
  });

  it('gives an enum attribute its cases, storage and default keyword', () => {
    const defaulted = def('Attr', { ...speed.fields, baseAttr: speed, defaultValue: '::mlir::toy::Speed::Fast' });
    const [spec] = importOp({ arguments: dag({ speed: defaulted }) }).attributes;
    assert.deepEqual(
      [spec.syntax, spec.storage, spec.valueType, spec.optional, spec.defaultValue, spec.enum.name],
      ['enum', 'integer', 'i32', true, 'fast', 'toy.Speed'],
    );
    assert.deepEqual(spec.constraint.predicate.of.at(-1), { kind: 'oneOf', values: [0, 5] });
  });

  it('flattens trait lists and base interfaces', () => {
    const base = def('Interface', { trait: 'SymbolOpInterface::Trait' });
    const derived = def('Interface', { trait: 'FunctionOpInterface::Trait', baseInterfaces: [base] });
    const list = def('TraitList', { traits: [native('::mlir::OpTrait::IsTerminator'), base] });
    assert.deepEqual(importOp({ traits: [derived, list] }).traits, [
      'SymbolOpInterface',
      'FunctionOpInterface',
      'IsTerminator',
    ]);
  });

  it('resolves the ops that traits name, in its own dialect first and then in other dumps', () => {
    const other = def('Dialect', { name: 'other', cppNamespace: '::mlir::other' });
    const foreignLoop = op('loop', { opDialect: other }, 'Other_LoopOp');
    const traits = [native('HasParent<LoopOp, ::mlir::other::LoopOp>::Impl')];
    const dumps = [dump(foreignLoop), dump(op('end', { traits }), op('for', {}, 'Toy_LoopOp'))];
    assert.deepEqual(importDialects(dumps, { dialects: ['toy'] })[0].ops[0].parents, ['toy.for', 'other.loop']);
  });

  it('demands no parent when one of them is unknown', () => {
    assert.equal(importOp({ traits: [native('HasParent<subjectOp, MissingOp>::Impl')] }).parents, undefined);
  });

  it('reads formats, regions and the default dialect', () => {
    const spec = importOp({
      assemblyFormat: '\n  ` ` $body\n    attr-dict ',
      regions: dag({
        body: def('Region', { predicate: code('::llvm::hasNItemsOrLess($_self, 1)'), summary: 'small' }),
      }),
      extraClassDeclaration: 'static StringRef getDefaultDialect() {\n  return "toy";\n}',
    });
    assert.equal(spec.assemblyFormat, '` ` $body attr-dict');
    assert.deepEqual(spec.regions, [{ name: 'body', blocks: { max: 1 }, summary: 'small' }]);
    assert.equal(spec.defaultDialect, 'toy');
  });

  it('recognises C++ parsers and verifiers in old and new definitions', () => {
    for (const fields of [
      { hasCustomAssemblyFormat: 1, hasVerifier: 1 },
      { parser: 'return parseIt();', verifier: 'return verifyIt();' },
    ]) {
      const spec = importOp(fields);
      assert.deepEqual([spec.customParser, spec.hasVerifier], [true, true]);
    }
  });

  it('keeps documentation only on request', () => {
    const documented = op('add', { summary: 'Adds', description: 'Adds up.', '!locs': ['Toy.td:12'] });
    assert.doesNotMatch(JSON.stringify(importToy([documented])), /Adds|Toy\.td/);
    const [spec] = importToy([documented], { keepDocumentation: true }).ops;
    assert.deepEqual([spec.summary, spec.description, spec.source], ['Adds', 'Adds up.', { file: 'Toy.td', line: 12 }]);
  });

  it('refuses JSON that is not a TableGen dump', () => {
    assert.throws(() => importDialects([{ ops: [] }]), /not the output of `llvm-tblgen --dump-json`/);
  });
});

describe('importing types and attributes', () => {
  const parameter = (fields, classes = 'AttrOrTypeParameter') => def(classes, fields);
  const importAttribute = (parameters, classes = '') =>
    importToy([speed, def(`AttrOrTypeDef AttrDef ${classes}`, { dialect: toy, mnemonic: 'a', parameters })])
      .attributes[0];

  it('classifies parameters', () => {
    const { parameters, customParser } = importAttribute(
      dag({
        sizes: '::llvm::ArrayRef<int64_t>',
        count: parameter({ cppType: 'unsigned', defaultValue: '1' }),
        element: '::mlir::Type',
        tag: parameter({ cppType: 'unsigned', parser: 'parseTag($_parser)' }),
      }),
    );
    assert.deepEqual(
      parameters.map((spec) => spec.value),
      [
        { kind: 'array', element: { kind: 'integer', width: 64, signed: true } },
        { kind: 'integer', width: 32 },
        { kind: 'type', predicate: { kind: 'any' } },
        { kind: 'custom' },
      ],
    );
    assert.deepEqual([parameters[1].optional, parameters[1].defaultValue, customParser], [true, 1, true]);
  });

  it('finds the enum that an attribute wraps', () => {
    const value = parameter({ cppType: '::mlir::toy::Speed', parser: 'parseSpeed()' }, 'EnumParameter');
    const spec = importAttribute(dag({ value }), 'EnumAttr');
    assert.equal(spec.enum.qualifiedName, '::mlir::toy::Speed');
    assert.deepEqual(spec.parameters[0].value, { kind: 'enum', enum: spec.enum, listsCases: true });
  });
});
