//! What CMake and pkg-config learn from the kit, and the form of its libraries.

use super::{KIT, boards::UNSUPPORTED, shell};
use object::read::archive::{ArchiveFile, ArchiveKind};
use std::fs;
use xtask::kit;

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Configures a CMake project, and returns the messages that `body` starts with a `=`.
fn cmake(body: &str, arguments: &str) -> String {
    let printed = shell(&format!(
        "cat >CMakeLists.txt <<'END'\ncmake_minimum_required(VERSION 3.19)\nproject(app C)\n{body}\nEND
        cmake -S . -B build -DCMAKE_PREFIX_PATH=\"$KIT\" {arguments}"
    ));
    Vec::from_iter(printed.lines().filter_map(|line| line.strip_prefix("-- ="))).join(" ")
}

#[test]
fn every_package_file_has_the_crates_version() {
    let found = cmake("find_package(plyweight)\nmessage(STATUS =${plyweight_VERSION})", "");
    assert_eq!(found, VERSION);
    assert_eq!(shell("pkg-config --modversion plyweight").trim(), VERSION);
    let read = |name| fs::read_to_string(KIT.join("arduino/Plyweight").join(name)).unwrap();
    assert!(read("library.properties").lines().any(|line| line == format!("version={VERSION}")));
    let manifest: serde_json::Value = serde_json::from_str(&read("library.json")).unwrap();
    assert_eq!(manifest["version"], VERSION);
}

#[test]
fn cmake_accepts_a_request_for_this_version_or_an_earlier_one() {
    let (exact, up_to) = (format!("{VERSION} EXACT"), format!("0.0.1...{VERSION}"));
    let below = format!("0.0.1...<{VERSION}");
    let accepted = ["0.0.1", "0.1", &exact, &up_to, "0.1...<99"];
    let refused = ["99", "0.0.1 EXACT", &below, "0.0.1...0.0.2"];
    let body = String::from_iter(accepted.iter().chain(&refused).map(|request| {
        format!("find_package(plyweight {request} QUIET)\nmessage(STATUS =${{plyweight_FOUND}})\n")
    }));
    assert_eq!(cmake(&body, ""), "1 1 1 1 1 0 0 0 0");
}

#[test]
fn cmake_picks_the_library_for_a_core_or_finds_no_package() {
    let supported = [
        ("arm-none-eabi-gcc -mcpu=cortex-m23", "1 cortex-m0"),
        ("arm-none-eabi-gcc -mcpu=cortex-m33+nodsp", "1 cortex-m0"),
        ("arm-none-eabi-gcc -mcpu=cortex-m33", "1 cortex-m4"),
        ("arm-none-eabi-gcc -mcpu=cortex-m55 -mfloat-abi=hard", "1 cortex-m4f"),
        ("riscv64-unknown-elf-gcc -march=rv32imac -mabi=ilp32", "1 rv32imc"),
    ];
    let body = "find_package(plyweight QUIET)
        message(STATUS =${plyweight_FOUND})
        if(plyweight_FOUND)
          message(STATUS =${PLYWEIGHT_CORE})
        endif()";
    for (compiler, expected) in supported.into_iter().chain(UNSUPPORTED.map(|other| (other, "0"))) {
        let (name, flags) = compiler.split_once(' ').unwrap();
        let arguments = format!(
            "-DCMAKE_SYSTEM_NAME=Generic -DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY \
            -DCMAKE_C_COMPILER={name} -DCMAKE_C_FLAGS='{flags}'"
        );
        assert_eq!(cmake(body, &arguments), expected, "{compiler}");
    }
}

#[test]
fn a_moved_kit_links_statically_and_dynamically_with_no_executable_stack() {
    let printed = shell(
        r#"mkdir 'a kit'; cp -r "$KIT"/*.cmake "$KIT/core.c" "$KIT/include" "$KIT/lib" 'a kit'
        echo '#include <plyweight.h>
            int main(void) { return pw_best(NULL) != PW_ERR_POINTER; }' >app.c
        echo 'cmake_minimum_required(VERSION 3.17)
            project(app C)
            find_package(plyweight REQUIRED)
            foreach(library plyweight shared)
              add_executable(${library} app.c)
              target_link_libraries(${library} plyweight::${library} -Wl,--fatal-warnings)
            endforeach()' >CMakeLists.txt
        cmake -S . -B build -Dplyweight_DIR="$PWD/a kit" >log; cmake --build build >log
        build/plyweight; build/shared
        readelf -d build/shared | grep -o '\[.*libplyweight.*\]'
        readelf -lW build/plyweight build/shared 'a kit/lib/host/libplyweight.so' |
            awk '/GNU_STACK/ { print $7 }'"#,
    );
    assert_eq!(printed, "[libplyweight.so]\nRW\nRW\nRW\n");
}

#[test]
fn an_archive_has_its_platforms_format_and_an_index() {
    let bytes = fs::read(KIT.join("lib/host/libplyweight.a")).unwrap();
    let member = ArchiveFile::parse(&*bytes).unwrap().members().next().unwrap().unwrap();
    let object = member.data(&*bytes).unwrap().to_vec();
    for (triple, kind) in [
        ("thumbv6m-none-eabi", ArchiveKind::Gnu),
        ("aarch64-apple-darwin", ArchiveKind::Bsd),
        ("x86_64-pc-windows-msvc", ArchiveKind::Coff),
    ] {
        let bytes = kit::archive(&object, triple).unwrap();
        let archive = ArchiveFile::parse(&*bytes).unwrap();
        let indexed = archive.symbols().unwrap().unwrap().count();
        assert_eq!((archive.kind(), indexed), (kind, kit::functions().unwrap().len()), "{triple}");
    }
}
