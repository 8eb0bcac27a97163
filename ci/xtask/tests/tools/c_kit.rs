mod boards;
mod packages;

use object::{Object, ObjectSymbol, read::archive::ArchiveFile};
use std::{fs, path::PathBuf, process::Command, sync::LazyLock};
use xtask::{kit, output, port::ALL_GAMES, root};

static KIT: LazyLock<PathBuf> = LazyLock::new(|| kit::build(ALL_GAMES, None).unwrap());
const STRICT: &str = "-O1 -Wall -Wextra -Wpedantic -Werror";

/// Runs a script in an empty folder, where `$KIT` is the kit and `$ROOT` the repository.
fn shell(script: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let mut shell = Command::new("timeout");
    shell
        .current_dir(folder.path())
        .env("KIT", &*KIT)
        .env("ROOT", root())
        .env("PKG_CONFIG_PATH", &*KIT);
    output(shell.args(["600", "sh", "-ec", script])).unwrap()
}

fn assert_is_the_reference_game(printed: &str) {
    assert_eq!(printed.lines().next().unwrap().trim(), crate::reference_game());
    assert!(printed.contains(" wins by "), "{printed}");
}

#[test]
fn the_header_is_current() {
    assert!(
        fs::read(root().join(kit::HEADER)).unwrap() == kit::header().unwrap(),
        "run `cargo xtask header`"
    );
}

#[test]
fn each_library_defines_the_headers_functions_and_nothing_else() {
    let mut functions = kit::functions().unwrap();
    functions.sort();
    for core in ["host", "cortex-m0", "cortex-m4", "cortex-m4f", "rv32imc"] {
        let bytes = fs::read(KIT.join(format!("lib/{core}/libplyweight.a"))).unwrap();
        let member = ArchiveFile::parse(&*bytes).unwrap().members().next().unwrap().unwrap();
        let aligned = member.data(&*bytes).unwrap().to_vec();
        let object = object::File::parse(&*aligned).unwrap();
        let defined =
            object.symbols().filter(|symbol| symbol.is_global() && !symbol.is_undefined());
        let mut names: Vec<&str> = defined.map(|symbol| symbol.name().unwrap()).collect();
        names.sort();
        assert_eq!(names, functions, "{core}");
    }
}

#[test]
fn the_example_plays_as_the_desktop_through_cmake_and_as_cpp_through_pkg_config() {
    assert_is_the_reference_game(&shell(&format!(
        r#"cmake -S "$ROOT/examples/c" -B . -Dplyweight_DIR="$KIT" -DCMAKE_C_FLAGS='-std=c99 {STRICT}' >log
        cmake --build . >log; valgrind -q --error-exitcode=1 ./duel"#
    )));
    assert_is_the_reference_game(&shell(&format!(
        r#"c++ {STRICT} -x c++ "$ROOT/examples/c/duel.c" $(pkg-config --cflags --libs plyweight); ./a.out"#
    )));
}

#[test]
fn the_example_plays_as_the_desktop_on_bare_metal() {
    for (flags, machine) in [
        ("-mcpu=cortex-m0", "microbit -global nrf51-soc.sram-size=65536"),
        ("-mcpu=cortex-m4", "mps2-an386"),
        ("-mcpu=cortex-m4 -mfloat-abi=hard -mfpu=fpv4-sp-d16", "mps2-an386"),
        ("-mcpu=cortex-m7 -mfloat-abi=hard -mfpu=fpv5-d16", "mps2-an500"),
    ] {
        assert_is_the_reference_game(&shell(&format!(
            r#"cmake -S "$ROOT/examples/c" -B . -Dplyweight_DIR="$KIT" -DCMAKE_C_FLAGS='{flags} {STRICT}' \
                --toolchain cortex-m/toolchain.cmake >log
            cmake --build . >log
            qemu-system-arm -machine {machine} -display none -semihosting -kernel duel"#
        )));
    }
}

#[test]
fn the_cortex_m4_library_plays_as_the_desktop_on_a_cortex_m33() {
    // This board starts in the secure state, whose memory has other addresses.
    assert_is_the_reference_game(&shell(&format!(
        r#"cp -r "$ROOT/examples/c" source
        sed -i 's/ORIGIN = 0,/ORIGIN = 0x10000000,/; s/0x20000000/0x38000000/' source/cortex-m/memory.ld
        cmake -S source -B . -Dplyweight_DIR="$KIT" --toolchain cortex-m/toolchain.cmake \
            -DCMAKE_C_FLAGS='-mcpu=cortex-m33 -mfloat-abi=hard {STRICT} -Wl,--fatal-warnings' >log
        cmake --build . --target duel >log
        qemu-system-arm -machine mps2-an505 -display none -semihosting -kernel duel"#
    )));
}

#[test]
fn the_planet_wars_example_plays_as_the_desktop_on_the_host_and_on_bare_metal() {
    let mut level = plyweight::Level::POCKET;
    level.nodes = Some(200);
    let expected = xtask::planets::transcript(level, 1, 200).unwrap().replies.concat();
    let build = r#"cmake -S "$ROOT/examples/c" -B . -Dplyweight_DIR="$KIT""#;
    for script in [
        format!("{build} -DCMAKE_C_FLAGS='-std=c99 {STRICT}' >log; cmake --build . >log; ./planets"),
        format!(
            "{build} -DCMAKE_C_FLAGS='-mcpu=cortex-m4 {STRICT}' --toolchain cortex-m/toolchain.cmake >log
            cmake --build . >log; qemu-system-arm -machine mps2-an386 -display none -semihosting -kernel planets"
        ),
    ] {
        let printed = shell(&script);
        assert!(printed.strip_prefix(&expected).is_some_and(|rest| rest.ends_with(".\n")), "{printed}");
    }
}

#[test]
fn bad_and_random_calls_are_safe_beside_another_rust_library() {
    let printed = shell(&format!(
        r#"echo '#[no_mangle] extern "C" fn other(n: usize) -> usize {{ vec![n][n] }}' >other.rs
        rustc --crate-type staticlib other.rs
        cc {STRICT} -I"$KIT/include" "$ROOT/ci/c/misuse.c" "$KIT/lib/host/libplyweight.a" -u other libother.a -lm
        valgrind -q --error-exitcode=1 ./a.out 3000 1; ./a.out 50000 2
        cc {STRICT} -I"$KIT/include" "$ROOT/ci/c/bot_misuse.c" "$KIT/lib/host/libplyweight.a"
        valgrind -q --error-exitcode=1 ./a.out 3000 1; ./a.out 50000 2; echo sound"#
    ));
    assert_eq!(printed, "sound\n");
}

#[test]
fn the_arduino_sketch_plays() {
    let printed = shell(&format!(
        r#"library="$KIT/arduino/Plyweight"
        c++ {STRICT} -I"$library/src" -I"$library/examples/SelfPlay" "$ROOT/ci/c/sketch.cpp" "$KIT/lib/host/libplyweight.a"
        ./a.out"#
    ));
    assert!(
        printed.lines().count() > 5
            && crate::reference_game().starts_with(printed.lines().next().unwrap())
    );
}
