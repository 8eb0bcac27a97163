// Names the kit's library that suits a compiler and its flags. CMake and PlatformIO compile this
// file and read the name from the error, which needs no linker and works with any compiler.

#if defined(__ARM_ARCH_PROFILE) && __ARM_ARCH_PROFILE == 'M'
// The Cortex-M4's instructions include the DSP extension, which is optional in later cores.
#if defined(__ARM_FEATURE_DSP) && defined(__ARM_PCS_VFP)
#error plyweight_core_is cortex-m4f
#elif defined(__ARM_FEATURE_DSP)
#error plyweight_core_is cortex-m4
#elif !defined(__ARM_PCS_VFP)
#error plyweight_core_is cortex-m0
#endif
#elif defined(__riscv) && __riscv_xlen == 32 && !defined(__riscv_32e)
#if defined(__riscv_div) && defined(__riscv_compressed) && defined(__riscv_float_abi_soft)
#error plyweight_core_is rv32imc
#endif
#endif

// C does not allow an empty file.
int plyweight_has_no_library;
