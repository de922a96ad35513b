import assert from 'node:assert/strict';
import { check, diagnose } from '../support/check';

const holding = (attribute) => `"test.op"() {held = ${attribute}} : () -> ()`;
const layout = (entries, body = '') => `module attributes {dlti.dl_spec = #dlti.dl_spec<${entries}>} {${body}}`;

describe('dlti', () => {
  it('checks the kind of each attribute', () => {
    check(`
      module attributes {dlti.dl_spec = #dlti.dl_spec<index = 32 : i32>} {}
      module attributes {dlti.dl_spec = "e-p:32"} {} // error: expected to be a #dlti.dl_spec attribute
      module attributes {dlti.map = #dlti.dl_spec<>} {} // error: expected to be a #dlti.map attribute
      module attributes {dlti.layout = #dlti.dl_spec<>} {} // error: attribute 'dlti.layout' not supported by dialect`);
  });

  it('checks lists of entries', () => {
    const device = '#dlti.target_device_spec<"lanes" = 32>';
    check(`
      ${holding('#dlti.dl_spec<"a" = 1, i32 = 2, #dlti.dl_entry<"b", 3>>')}
      ${holding(`#dlti.target_system_spec<"gpu" = ${device}, "cpu" = ${device}>`)}
      ${holding('#dlti.map<>')}
      ${holding('#dlti.dl_spec<"a" = 1, #dlti.dl_entry<"a", 2>>')} // error: repeated DLTI key: "a"
      ${holding('#dlti.map<f16 = 1, f16 = 2>')} // error: repeated DLTI key: f16
      ${holding('#dlti.map<"" = 1>')} // error: empty string as DLTI key is not allowed
      ${holding('#dlti.dl_entry<7, 1>')} // error: expected a type or a quoted string
      ${holding('#dlti.dl_spec<7>')} // error: invalid kind of attribute specified
      ${holding('#dlti.target_device_spec<>')} // error: no DLTI entries provided
      ${holding('#dlti.target_device_spec<#dlti.dl_entry<i8, 1>>')} // error: type as DLTI key is not allowed
      ${holding('#dlti.target_system_spec<#dlti.dl_entry<i8, 1>>')} // error: non-string key of DLTI system spec
      ${holding('#dlti.target_system_spec<"gpu" = 1>')} // error: "gpu" is not a DLTI device spec
      ${holding(`#dlti.target_system_spec<"gpu" = ${device}, "gpu" = ${device}>`)} // error: repeated device ID`);
  });

  it("checks a module's layout", () => {
    const sizes = (list, type = 'i64') => `dense<[${list}]> : vector<${list.length}x${type}>`;
    check(`
      ${layout(`i8 = ${sizes([8, 32])}, !llvm.ptr<3> = ${sizes([32, 32, 32])}, !llvm.struct<()> = ${sizes([8])}`)}
      ${layout('"dlti.endianness" = "little", "dlti.mangling_mode" = "e", "vendor.key" = 1')}
      ${layout('index = "wide"')} // error: expected integer attribute in the data layout entry for 'index'
      ${layout(`i8 = ${sizes([8], 'i32')}`)} // error: expected a dense i64 elements attribute
      ${layout(`f32 = ${sizes([8, 8, 8])}`)} // error: expected 1 or 2 elements in the data layout entry
      ${layout(`i8 = ${sizes([32, 8])}`)} // error: greater than or equal to the abi alignment
      ${layout('tensor<2xi8> = 1')} // error: unexpected data layout for a built-in type
      ${layout('!gpu.async.token = 1')} // error: a type that does not support it
      ${layout('!llvm.ptr = 64')} // error: with 3 or 4 elements
      ${layout(`!llvm.ptr = ${sizes([64, 64, 64], 'i32')}`)} // error: expected i64 parameters for '!llvm.ptr'
      ${layout(`!llvm.ptr = ${sizes([64, 64, 8])}`)} // error: at least as large as ABI alignment
      ${layout('!llvm.struct<()> = 8')} // error: of 1 or 2 elements
      ${layout(`!llvm.struct<()> = ${sizes([8], 'i16')}`)} // error: expected i64 entries
      ${layout(`!llvm.struct<(f32)> = ${sizes([8])}`)} // error: unexpected layout attribute for struct
      ${layout('"dlti.endianness" = "middle"')} // error: either 'big' or 'little'
      ${layout('"dlti.endianess" = "big"')} // error: unknown data layout entry name: dlti.endianess
      ${layout('"k" = 1', layout('"k" = 1'))}
      ${layout('"k" = 1', layout('"k" = 2'))} // error: does not combine with layouts of enclosing ops
      gpu.module @m attributes {dlti.dl_spec = #dlti.dl_spec<index = 1.0>} {} // error: expected integer attribute`);
  });

  it('follows the release', () => {
    check(`${layout('"dlti.mangling_mode" = "e"')} // error: unknown data layout entry name`, 20);
    check(`${layout('#dlti.dl_entry<"k", 1>, #dlti.dl_entry<"k", 2>')} // error: repeated layout entry key: k`, 19);
  });

  it('reports a repeated key where no release is pinned, and takes an old layout', () => {
    const errors = (text) => diagnose(text, 'auto').filter(({ severity }) => severity === 'error');
    assert.equal(errors(layout('"k" = 1, "k" = 2')).length, 1);
    assert.equal(errors(layout('#dlti.dl_entry<"k", 1>, #dlti.dl_entry<"k", 2>')).length, 1);
    assert.deepEqual(errors(layout('#dlti.dl_entry<i64, dense<64> : vector<2xi32>>')), []);
  });
});
