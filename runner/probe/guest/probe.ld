/* A .dol: its header, then one section at PROBE_CODE. */
ENTRY(_start)
SECTIONS {
    memory = 0x80000000;
    efb = 0xC8000000;
    io8 = 0xCC000000;
    io16 = 0xCC000000;
    io32 = 0xCC000000;
    . = 0x80C00000 - 0x100;
    .text : {
        KEEP(*(.header)) *(.start) *(.text*) *(.rodata*) *(.data*) *(.bss*)
        . = ALIGN(32);
    }
    image_bytes = . - _start;
    /DISCARD/ : { *(.comment) *(.eh_frame) *(.note*) *(.gnu.attributes) }
}
