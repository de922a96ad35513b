import { CONFIG_FILE_NAME, FILE_EXTENSIONS, LOG_LEVELS } from '../../../shared/settings';
import { NEWEST_RELEASE, PINNABLE_RELEASES } from '../releases/choice';
import { FORMATS } from './command-line';

export function helpText(): string {
  return `Language server and checker for MLIR's gpu, acc and amdgpu dialects.

Usage:
  mlir-gpu-lsp [OPTIONS]                Speak the Language Server Protocol on stdio
  mlir-gpu-lsp check [OPTIONS] PATH...  Check files, folders (${FILE_EXTENSIONS.join(', ')}) or - for standard input
  mlir-gpu-lsp explain [CODE]           Say what a diagnostic code means, or list them all
  mlir-gpu-lsp format [--check] PATH... Format files and folders in place, or - to standard output
  mlir-gpu-lsp migrate [--llvm=FROM] --to=N [--check | --diff] PATH...
                                        Carry files to a newer LLVM release in place, and list what is left
  mlir-gpu-lsp import FOLDER|FILE.td... -o TABLE.json [--build=DIR] [--mlir-opt=PATH] [-I DIR]... [--tblgen=PATH]
                                        Make a table of your own dialects, from TableGen or its JSON dump

Options:
  --llvm=N         The LLVM release to agree with, ${PINNABLE_RELEASES[0]} to ${NEWEST_RELEASE} (default: from ${CONFIG_FILE_NAME}, or detected)
  --target=CHIP    The chip for code that has no target attribute, such as gfx942 or sm_90
  --mlir-opt=PATH  Also run this mlir-opt, or a tool like it, on each checked or saved file
  --tools=FOLDER   A folder with your compiler and FileCheck, for the server to run lit tests; may be repeated
  --format=FORMAT  What check prints: ${FORMATS.join(', ')} (default: text)
  --deny-warnings  Have check exit with 1 for a warning too
  --verify-diagnostics
                   Have check compare errors with expected-error comments, as mlir-opt does
  --check          Have format or migrate list the files that it would change, and exit with 1 if there are any
  --to=N           The LLVM release that migrate carries files to
  --diff           Have migrate print its changes, and write nothing
  --log=LEVEL      What the server logs to stderr: ${LOG_LEVELS.join(', ')} (default: error)
  --stdio          Accepted for editors that pass it; stdio is the only transport
  --pretty         Accepted for mlir-lsp-server configurations; has no effect
  --version        Print the version
  -h, --help       Print this help

check exits with 0 if it finds no error, 1 if it finds one, and 2 for a wrong call, an unreadable file
or a broken ${CONFIG_FILE_NAME}.`;
}
