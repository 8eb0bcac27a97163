//! The firmware's input queue, compiled for this machine.

#[path = "../../../ports/device/src/serial/inbox/mod.rs"]
mod inbox;

use inbox::{DAMAGED, END_OF_INPUT, Inbox};

fn push<const N: usize>(inbox: &mut Inbox<N>, bytes: &[u8]) {
    bytes.iter().for_each(|&byte| inbox.push(byte));
}

fn drain<const N: usize>(inbox: &mut Inbox<N>) -> Vec<u8> {
    let bytes = Vec::from_iter(std::iter::from_fn(|| inbox.pop()));
    assert!(inbox.is_empty());
    bytes
}

/// Numbers below a limit, from a fixed seed.
fn dice() -> impl FnMut(usize) -> usize {
    let mut state = 1u64;
    move |limit| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as usize % limit
    }
}

#[test]
fn any_bytes_come_out_as_they_went_in() {
    let parts = "play b |play W |play black |play white |e2e4|h8a1|b1-b3|c2xc4|J9|a0|i5|e7e8q|7|42|999| | |\n|\n|\r\n|é|#";
    let (parts, mut roll) = (Vec::from_iter(parts.split('|')), dice());
    let (mut inbox, mut sent, mut read) = (Inbox::<512>::EMPTY, Vec::new(), Vec::new());
    for _ in 0..300_000 {
        let any = [roll(256) as u8];
        for &byte in if roll(20) == 0 { &any } else { parts[roll(parts.len())].as_bytes() } {
            while !inbox.has_room() || roll(3) == 0 && !inbox.is_empty() {
                read.extend(inbox.pop());
            }
            inbox.push(byte);
            sent.push(byte);
        }
    }
    read.extend(drain(&mut inbox));
    assert!(read == sent);
}

/// These are the figures of docs/boards.md.
#[test]
fn the_microbit_v1s_queue_holds_a_whole_game() {
    for (count, line) in [
        (230, "play b E5\n"),
        (230, "play white j9\n"),
        (150, "play W E5\r\n"),
        (150, "play b b1-b3\n"),
        (150, "play w e2e4\n"),
        (115, "123 play b E5\n"),
        (230, "e2e4 "),
    ] {
        let (mut inbox, text) = (Inbox::<512>::EMPTY, line.repeat(count));
        push(&mut inbox, text.as_bytes());
        assert!(drain(&mut inbox) == text.as_bytes(), "{line}");
    }
}

/// The lines that GTP answers.
fn commands(bytes: &[u8]) -> Vec<&[u8]> {
    let lines = bytes.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii);
    lines.filter(|line| !line.is_empty() && line[0] != b'#').collect()
}

#[test]
fn each_command_comes_out_whole_or_marked_and_keeps_its_id() {
    let lines =
        ["play b E5", "name", "", "  ", "# only a comment", "undo # é", &"long ".repeat(30)];
    let (mut roll, mut counts) = (dice(), [0; 2]);
    for round in 0..2000 {
        let (mut inbox, mut sent, mut read) = (Inbox::<64>::EMPTY, Vec::new(), Vec::new());
        let (has_ids, ending, pace) = (round % 2 == 0, ["\n", "\r\n"][roll(2)], 1 + roll(20));
        let mut id = [0, 95, u32::MAX - 40][roll(3)];
        for _ in 0..40 {
            let mut line = format!("{}{ending}", lines[roll(lines.len())]);
            if has_ids && !commands(line.as_bytes()).is_empty() {
                (line, id) = (format!("{id} {line}"), id + 1);
            }
            for byte in line.bytes() {
                inbox.push(byte);
                sent.push(byte);
                read.extend((roll(pace) == 0).then(|| inbox.pop()).flatten());
            }
        }
        inbox.push(END_OF_INPUT);
        read.extend(drain(&mut inbox));
        assert_eq!(read.pop(), Some(END_OF_INPUT));
        let (sent, read) = (commands(&sent), commands(&read));
        assert_eq!(read.len(), sent.len());
        for (sent, read) in sent.iter().zip(read) {
            let is_marked = read.contains(&DAMAGED);
            assert!(is_marked || read == *sent);
            let [sent, read] = [sent, read].map(|line| line.split(|&byte| byte == b' ').next());
            assert!(!has_ids || read == sent);
            counts[usize::from(is_marked)] += 1;
        }
    }
    assert!(counts.iter().all(|&count| count > 1000), "{counts:?}");
}

#[test]
fn an_id_out_of_order_is_left_out_and_never_guessed() {
    let mut inbox = Inbox::<64>::EMPTY;
    push(&mut inbox, &[b' '; 60]);
    push(&mut inbox, b"7 a\n8 b\n20 c\n21 d\n");
    assert_eq!(commands(&drain(&mut inbox)), [&b"7 \xff"[..], b"8 \xff", b"\xff", b"\xff"]);
}

#[test]
fn an_overrun_marks_the_line_that_is_arriving() {
    let mut inbox = Inbox::<64>::EMPTY;
    push(&mut inbox, b"name\nplay b ");
    inbox.damage();
    push(&mut inbox, b"5\n");
    inbox.damage();
    push(&mut inbox, b"undo\n");
    assert_eq!(drain(&mut inbox), b"name\nplay b \xff\n\xff\n");
}
