// Save as adapter.rs, then run: rustc -O adapter.rs && odds validate engine -- ./adapter

use std::cmp::Ordering;
use std::io::{self, BufRead, BufReader, BufWriter, Write};

// By Banker's total: the values of Player's third card that Banker draws against.
const ANY: &str = "0123456789";
const AGAINST: [&str; 8] = [ANY, ANY, ANY, "012345679", "234567", "4567", "67", ""];

fn total(hand: &[&str]) -> usize {
    let value = |card: &&str| "A23456789".find(&card[..1]).map_or(0, |place| place + 1);
    hand.iter().map(value).sum::<usize>() % 10
}

// Replace this with a call to your engine. It must deal `cards`, like "Ks", from the top.
// Standard output is for replies alone, so log with eprintln!.
fn deal<'a>(cards: &[&'a str]) -> (Vec<&'a str>, Vec<&'a str>, &'static str) {
    let (mut player, mut banker) = (vec![cards[0], cards[2]], vec![cards[1], cards[3]]);
    if total(&player) < 8 && total(&banker) < 8 {
        let mut banker_draws = total(&banker) <= 5;
        if total(&player) <= 5 {
            player.push(cards[4]);
            banker_draws = AGAINST[total(&banker)].contains(&total(&player[2..]).to_string());
        }
        if banker_draws {
            banker.push(cards[player.len() + 2]);
        }
    }
    let winner = match total(&player).cmp(&total(&banker)) {
        Ordering::Greater => "player",
        Ordering::Less => "banker",
        Ordering::Equal => "tie",
    };
    (player, banker, winner)
}

fn main() -> io::Result<()> {
    let mut requests = BufReader::new(io::stdin());
    let mut replies = BufWriter::new(io::stdout());
    let mut line = String::new();
    while requests.read_line(&mut line)? > 0 {
        // A request is {"cards": ["Ks", "Jd", ...]}, so each quoted word after the first is a card.
        let cards: Vec<&str> = line.split('"').skip(3).step_by(2).collect();
        let (player, banker, winner) = deal(&cards);
        writeln!(replies, r#"{{"player": {player:?}, "banker": {banker:?}, "winner": "{winner}"}}"#)?;
        if requests.buffer().is_empty() {
            replies.flush()?;
        }
        line.clear();
    }
    replies.flush()
}
