//! Arduino and PlatformIO find a library that links with each board's compiler flags.

use super::{KIT, shell};
use std::{fs, path::PathBuf};
use xtask::kit;

/// Each board's `build.mcu` in Arduino, and the flags that its core compiles with.
const BOARDS: &[(&str, &str)] = &[
    // The STM32 core, and Arduino's for SAMD, Renesas and Mbed.
    ("cortex-m0", "-mcpu=cortex-m0"),
    ("cortex-m0plus", "-mcpu=cortex-m0plus"),
    ("cortex-m23", "-mcpu=cortex-m23"),
    ("cortex-m3", "-mcpu=cortex-m3"),
    ("cortex-m4", "-mcpu=cortex-m4"),
    ("cortex-m4", "-mcpu=cortex-m4 -mfpu=fpv4-sp-d16 -mfloat-abi=softfp"),
    ("cortex-m7", "-mcpu=cortex-m7 -mfpu=fpv5-d16 -mfloat-abi=softfp"),
    ("cortex-m7", "-mcpu=cortex-m7 -mfpu=fpv5-d16 -mfloat-abi=hard"),
    // The RP2350's two kinds of core.
    ("cortex-m33", "-mcpu=cortex-m33 -march=armv8-m.main+fp+dsp -mfloat-abi=softfp -mcmse"),
    ("rv32imac", "-march=rv32imac_zicsr_zifencei_zba_zbb_zbs_zbkb -mabi=ilp32"),
    // Teensy 3.5 and 4.
    ("mk64fx512", "-mcpu=cortex-m4 -mfpu=fpv4-sp-d16 -mfloat-abi=hard"),
    ("imxrt1062", "-mcpu=cortex-m7 -mfpu=fpv5-d16 -mfloat-abi=hard"),
    ("esp32c2", "-march=rv32imc_zicsr_zifencei -mabi=ilp32"),
    ("esp32c3", "-march=rv32imc_zicsr_zifencei -mabi=ilp32"),
    ("esp32c5", "-march=rv32imac_zicsr_zifencei -mabi=ilp32"),
    ("esp32c6", "-march=rv32imac_zicsr_zifencei -mabi=ilp32"),
    ("esp32h2", "-march=rv32imac_zicsr_zifencei -mabi=ilp32"),
];

/// Boards of the Renesas and STM32 cores, whose `build.fpu` and `build.float-abi` are whole flags.
const BOARDS_WITH_FLAG_PROPERTIES: &[(&str, &str)] = &[
    ("cortex-m4", "-mcpu=cortex-m4 -mfpu=fpv4-sp-d16 -mfloat-abi=hard"),
    ("cortex-m7", "-mcpu=cortex-m7 -mfpu=fpv5-sp-d16 -mfloat-abi=hard"),
    ("cortex-m33", "-mcpu=cortex-m33 -mfpu=fpv5-sp-d16 -mfloat-abi=hard"),
    // Earlier releases of the STM32 core, such as 2.7.
    ("cortex-m7", "-mcpu=cortex-m7 -mfpu=fpv4-sp-d16 -mfloat-abi=hard"),
    ("cortex-m33", "-mcpu=cortex-m33 -mfpu=fpv4-sp-d16 -mfloat-abi=hard"),
];

/// Compilers for which the kit has no library: an ARM7, a Cortex-M33 with hard floats and no DSP
/// extension, the ESP32-P4's float ABI, a core with 16 registers, and one that cannot divide.
pub const UNSUPPORTED: [&str; 5] = [
    "arm-none-eabi-gcc -mcpu=arm7tdmi",
    "arm-none-eabi-gcc -mcpu=cortex-m33+nodsp -mfloat-abi=hard",
    "riscv64-unknown-elf-gcc -march=rv32imafc -mabi=ilp32f",
    "riscv64-unknown-elf-gcc -march=rv32emc -mabi=ilp32e",
    "riscv64-unknown-elf-gcc -march=rv32ic -mabi=ilp32",
];

fn library() -> PathBuf {
    KIT.join("arduino/Plyweight")
}

fn compiler(flags: &str) -> String {
    let is_riscv = flags.contains("rv32");
    format!("{}-gcc {flags}", if is_riscv { "riscv64-unknown-elf" } else { "arm-none-eabi" })
}

/// Links every function into a program for a board. A mismatch of ABIs is a warning or an error.
fn link(flags: &str, libraries: &str) {
    let runtime = if flags.contains("rv32") {
        // Debian's RISC-V compiler has no C library, and finds libgcc only by a plain `-march`.
        "-nostdlib -Wl,--defsym=memcpy=0,--defsym=memmove=0,--defsym=memset=0 \
        -Wl,--defsym=memcmp=0,--defsym=strlen=0 \
        $(riscv64-unknown-elf-gcc -march=rv32im -mabi=ilp32 -print-libgcc-file-name)"
    } else {
        "-nostartfiles --specs=nano.specs"
    };
    let functions = kit::functions().unwrap().join(",--require-defined=");
    shell(&format!(
        "echo 'int start(float value) {{ return value > 1; }}' >start.c
        {} start.c {libraries} {runtime} -e start \
            -Wl,--fatal-warnings,--gc-sections,--require-defined={functions}",
        compiler(flags)
    ));
}

/// Links as the section "Precompiled binaries" of Arduino's library specification says.
fn link_as_arduino(mcu: &str, flags: &str, fpu_and_abi: [Option<&str>; 2]) {
    let properties = fs::read_to_string(library().join("library.properties")).unwrap();
    assert!(properties.lines().any(|line| line == "precompiled=true"));
    let ldflags = properties.lines().find_map(|line| line.strip_prefix("ldflags=")).unwrap();
    let mut folder = library().join("src").join(mcu);
    if let [Some(fpu), Some(abi)] = fpu_and_abi
        && folder.join(format!("{fpu}-{abi}")).exists()
    {
        folder.push(format!("{fpu}-{abi}"));
    }
    link(flags, &format!("-L'{}' {ldflags}", folder.display()));
}

#[test]
fn arduino_finds_a_library_that_links_for_each_board() {
    const FLOAT_FLAGS: [&str; 2] = ["-mfpu=", "-mfloat-abi="];
    for (mcu, flags) in BOARDS.iter().chain(BOARDS_WITH_FLAG_PROPERTIES) {
        let value = |name| flags.split(' ').find_map(|flag| flag.strip_prefix(name));
        link_as_arduino(mcu, flags, FLOAT_FLAGS.map(value));
    }
    for (mcu, flags) in BOARDS_WITH_FLAG_PROPERTIES {
        let whole = |name| flags.split(' ').find(|flag| flag.starts_with(name));
        link_as_arduino(mcu, flags, FLOAT_FLAGS.map(whole));
    }
}

/// Runs link.py under SCons as PlatformIO does, once for each compiler. Returns what it printed
/// each time, followed by the linker's flags.
fn run_link_script(compilers: &[String]) -> Vec<String> {
    let printed = shell(&format!(
        r#"cat >SConstruct <<END
import os
for compiler in {compilers:?}:
    name, *flags = compiler.split()
    env = Environment(tools=["cc", "link"], CC=name, CCFLAGS=[*flags, "-MMD"], ENV=os.environ)
    env.SConscript("$KIT/arduino/Plyweight/link.py", exports={{"env": env}})
    print(env.subst("\$LINKFLAGS \$_LIBDIRFLAGS \$_LIBFLAGS"), end=";;")
END
        PYTHONDONTWRITEBYTECODE=1 scons -sQ; test "$(ls)" = SConstruct"#
    ));
    let results = Vec::from_iter(printed.split_terminator(";;").map(str::to_owned));
    assert_eq!(results.len(), compilers.len(), "{printed}");
    results
}

#[test]
fn platformio_finds_a_library_that_links_for_each_board() {
    let flags = BOARDS.iter().chain(BOARDS_WITH_FLAG_PROPERTIES).map(|&(_, flags)| flags);
    let results = run_link_script(&Vec::from_iter(flags.clone().map(compiler)));
    flags.zip(results).for_each(|(flags, libraries)| link(flags, &libraries));
}

#[test]
fn platformio_warns_and_goes_on_for_any_other_board() {
    let compilers = UNSUPPORTED.into_iter().chain(["cc", "no-such-compiler"]);
    for printed in run_link_script(&Vec::from_iter(compilers.map(str::to_owned))) {
        assert!(printed.starts_with("Warning: Plyweight has no library"), "{printed}");
        assert!(!printed.contains("-lplyweight"), "{printed}");
    }
}
