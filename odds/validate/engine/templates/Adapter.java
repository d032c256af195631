// Save as Adapter.java, then run: odds validate engine -- java Adapter.java

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;

public class Adapter {
    // By Banker's total: the values of Player's third card that Banker draws against.
    static final String ANY = "0123456789";
    static final String[] AGAINST = {ANY, ANY, ANY, "012345679", "234567", "4567", "67", ""};

    static int total(List<String> hand) {
        int sum = 0;
        for (String card : hand) sum += "A23456789".indexOf(card.charAt(0)) + 1;
        return sum % 10;
    }

    // Replace this with a call to your engine. It must deal `cards`, like "Ks", from the top.
    static String deal(List<String> cards) {
        List<String> player = new ArrayList<>(List.of(cards.get(0), cards.get(2)));
        List<String> banker = new ArrayList<>(List.of(cards.get(1), cards.get(3)));
        int next = 4;
        if (total(player) < 8 && total(banker) < 8) {
            boolean bankerDraws = total(banker) <= 5;
            if (total(player) <= 5) {
                player.add(cards.get(next++));
                bankerDraws = AGAINST[total(banker)].indexOf('0' + total(player.subList(2, 3))) >= 0;
            }
            if (bankerDraws) banker.add(cards.get(next));
        }
        int lead = total(player) - total(banker);
        return reply(player, banker, lead > 0 ? "player" : lead < 0 ? "banker" : "tie");
    }

    static String reply(List<String> player, List<String> banker, String winner) {
        return "{\"player\": [\"" + String.join("\", \"", player)
            + "\"], \"banker\": [\"" + String.join("\", \"", banker)
            + "\"], \"winner\": \"" + winner + "\"}";
    }

    // A request is {"cards": ["Ks", "Jd", ...]}, so each quoted word after the first is a card.
    static List<String> cards(String request) {
        String[] parts = request.split("\"");
        List<String> cards = new ArrayList<>();
        for (int i = 3; i < parts.length; i += 2) cards.add(parts[i]);
        return cards;
    }

    public static void main(String[] args) throws IOException {
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in));
        try (PrintWriter replies = new PrintWriter(System.out)) {
            // Standard output is for replies alone, so your engine prints to standard error.
            System.setOut(System.err);
            for (String line; (line = requests.readLine()) != null; ) {
                replies.println(deal(cards(line)));
                if (!requests.ready()) replies.flush();
            }
        }
    }
}
