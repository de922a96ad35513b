/** The protocol's library. The bundle copies its several hundred exports for each file that imports it, so only this does. */
export * from 'vscode-languageserver/node';
