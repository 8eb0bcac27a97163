//! Connect Four as a C library.

#![no_std]

plyweight_c::export_c!(four::GAMES);
