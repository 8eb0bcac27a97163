MEMORY
{
  FLASH (rx) : ORIGIN = 0, LENGTH = 256K
  RAM (rw) : ORIGIN = 0x20000000, LENGTH = 64K
}

ENTRY(reset)

SECTIONS
{
  .text : { LONG(ORIGIN(RAM) + LENGTH(RAM)) KEEP(*(.vectors)) *(.text* .rodata*) } > FLASH
  .ARM.exidx : { *(.ARM.exidx*) } > FLASH
  .data : ALIGN(4) { data_start = .; *(.data*) } > RAM AT > FLASH
  .bss : ALIGN(8) { bss_start = .; *(.bss* COMMON) end = .; } > RAM
}

data_load = LOADADDR(.data);
data_size = SIZEOF(.data);
bss_size = SIZEOF(.bss);
