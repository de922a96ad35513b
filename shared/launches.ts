/** The editor's command behind a kernel's code lens. It takes the URI, the kernel's position and its launches' ranges. */
export const SHOW_LAUNCHES_COMMAND = 'mlirGpu.showLaunches';
