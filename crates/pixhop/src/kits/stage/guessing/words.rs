//! What a name suggests. The last word that is known says what a thing is, and those before it say what kind.

use crate::kits::stage::Role;
use crate::values::lower_case;

/// What a name suggests, before anything else about the map is known.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Meaning {
    Is(Role),
    /// It says outright that it collides, or that it does not.
    Collision,
    Open,
    /// It is stood on from the side, and walked over from above.
    Floor,
    /// It is deadly from the side, and in the way from above.
    Water,
    /// It is scenery from the side, and in the way from above, as a tree is.
    Obstacle,
    /// It may be the main layer, whose tiles are solid if nothing says better where the walls are.
    Main,
    Backdrop,
    /// It is usually scenery, but some people call their ground the foreground.
    Front,
    /// It is the goal, if nothing else is.
    Door,
    /// Something starts there, perhaps the player.
    SomeStart,
}

/// The words for each meaning, in the singular. One that ends in `*` stands for all that start so.
const VOCABULARY: [(Meaning, &str); 19] = [
    (Meaning::Backdrop, "background backdrop bg back sky cloud parallax fond fondo fundo hintergrund"),
    (Meaning::Is(Role::Decoration), "deco* decal detail shadow shading overlay overhead camera"),
    (Meaning::Front, "foreground fg front"),
    (
        Meaning::Is(Role::Hazard),
        "hazard spike lava acid danger* death deadly lethal kill killzone trap saw thorn donttouch",
    ),
    (Meaning::Is(Role::Enemy), "enemy enemie ennemi enemigo inimigo mob monster slime"),
    (Meaning::Is(Role::Checkpoint), "checkpoint savepoint"),
    (Meaning::Is(Role::Ladder), "ladder climb climbable escalera* echelle"),
    (Meaning::Is(Role::OneWay), "oneway jumpthrough jumpthru passthrough semisolid"),
    (Meaning::Is(Role::Spring), "spring springboard trampoline bouncer jumppad"),
    (Meaning::Is(Role::Collectible), "collectible collectable coin gem diamond pickup item fruit star treasure"),
    (Meaning::Is(Role::Goal), "goal exit flag finish nextlevel"),
    (Meaning::Door, "door portal"),
    (Meaning::Is(Role::Player), "player hero playerstart playerspawn jugador joueur jogador spieler"),
    (Meaning::SomeStart, "spawn spawner spawnpoint start starting startposition startpoint begin entrance entry"),
    (
        Meaning::Collision,
        "colli* colis* colisi* kolli* solid* blocked blocking blocker bloqu* obstac* impassable unwalkable",
    ),
    (Meaning::Is(Role::Solid), "wall block brick pipe border barrier crate mur muro pared* wand"),
    (Meaning::Floor, "ground floor terrain platform* plateforme plataforma land grass dirt sol suelo piso chao boden"),
    (Meaning::Water, "water"),
    (Meaning::Obstacle, "tree house building fence rock cliff mountain furniture"),
];

/// These say nothing about what something is for. "Boxe" is what is left of "boxes" without its s.
const EMPTY_WORDS: &str =
    "layer tile tilemap object box boxe shape rect area zone point position po location marker the one";
/// These are for the main layer. Beside another word they too say nothing, as in "level exit".
const MAIN_WORDS: &str = "world level main map game stage";
/// By themselves these mean the goal. "Bridge end" does not.
const LONE_GOAL_WORDS: &str = "end win final";
/// By itself this means a hazard. A "dead tree" is none.
const LONE_HAZARD_WORDS: &str = "dead";
/// These alone mean scenery, but a "cloud enemy" or a "sky platform" is in play.
const WEAK_SCENERY_WORDS: &str = "sky cloud front foreground fg";
/// These say where a layer lies, as in "Below Player".
const PLACE_WORDS: &str = "above below behind under over beneath";
/// A name with one of these after its known word is only about that thing, as in "enemy path" or "door button".
const ABOUT_WORDS: &str = "path patrol waypoint turn limit bound boundary target destination dest \
                           text label sign counter ui light sound button switch key lever activator";
const WAY_WORDS: &str = "enter exit leave to from inside outside interior";
/// A wall that is meant for one of these does not stop the player.
const OTHERS: &str = "npc ai bullet";
const FOREGROUND_WORDS: &str = "fore foreground* fg front* above* overhead";
const NEGATIONS: &str = "no non not";

/// The words of `mainPlayer` or `Wall_Tiles 2`, in lower case and without a last s.
pub(super) fn split(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut before = ' ';
    for letter in name.chars() {
        if before.is_lowercase() && letter.is_uppercase() {
            spaced.push(' ');
        }
        if letter.is_alphabetic() {
            spaced += &lower_case(letter.encode_utf8(&mut [0; 4]));
        } else if letter != '\'' {
            spaced.push(' ');
        }
        before = letter;
    }
    spaced.split_whitespace().map(|word| word.strip_suffix('s').unwrap_or(word).to_owned()).collect()
}

/// Whether a word from [`split`] is in a list, which has spaces between its words.
pub(super) fn is_in(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|known| match known.strip_suffix('*') {
        Some(stem) => word.starts_with(stem),
        None => known.strip_suffix('s').unwrap_or(known) == word,
    })
}

fn meaning_of_word(word: &str) -> Option<Meaning> {
    let is_negated = |negation| word.strip_prefix(negation).and_then(known_word) == Some(Meaning::Collision);
    if NEGATIONS.split_whitespace().any(is_negated)
        || word == "walkable"
        || word.ends_with("passable") && word != "impassable"
    {
        return Some(Meaning::Open);
    }
    known_word(word)
}

fn known_word(word: &str) -> Option<Meaning> {
    VOCABULARY.iter().find(|(_, list)| is_in(list, word)).map(|&(meaning, _)| meaning)
}

/// A name's words, less the empty ones. Two that are known as one, such as "save point", are joined.
fn telling_words(name: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    for word in split(name) {
        let joined = format!("{}{word}", words.last().map_or("", String::as_str));
        let is_listed = VOCABULARY.iter().any(|(_, list)| list.split_whitespace().any(|known| known == joined));
        let is_negated = words.last().is_some_and(|last| is_in(NEGATIONS, last));
        if is_listed || is_negated {
            words.pop();
            words.push(joined);
        } else {
            words.push(word);
        }
    }
    words.retain(|word| !is_in(EMPTY_WORDS, word));
    words
}

pub(super) fn meaning(name: &str) -> Option<Meaning> {
    // A capital inside a name usually starts a word, but it may be a slip.
    meaning_as_typed(name).or_else(|| meaning_as_typed(&lower_case(name)))
}

fn meaning_as_typed(name: &str) -> Option<Meaning> {
    let mut words = telling_words(name);
    let is_main = words.last().is_some_and(|word| is_in(MAIN_WORDS, word));
    words.retain(|word| !is_in(MAIN_WORDS, word));
    if matches!(&words[..], [only] if is_in(LONE_GOAL_WORDS, only)) {
        return Some(Meaning::Is(Role::Goal));
    }
    if matches!(&words[..], [only] if is_in(LONE_HAZARD_WORDS, only)) {
        return Some(Meaning::Is(Role::Hazard));
    }
    let is_in_play = |word: &String| {
        is_in("platform*", word) || matches!(known_word(word), Some(Meaning::Is(Role::Enemy | Role::Hazard)))
    };
    if words.last().is_some_and(is_in_play) {
        words.retain(|word| !is_in(WEAK_SCENERY_WORDS, word));
    }
    let meanings: Vec<Option<Meaning>> = words.iter().map(|word| meaning_of_word(word)).collect();
    let has = |meaning| meanings.contains(&Some(meaning));
    let has_word_in = |list| words.iter().any(|word| is_in(list, word));

    if has(Meaning::Open) {
        return Some(Meaning::Open);
    }
    // "Background walls" are scenery, but "foreground collision" is not.
    if !has(Meaning::Collision) {
        for scenery in [Meaning::Backdrop, Meaning::Is(Role::Decoration), Meaning::Front] {
            if has(scenery) {
                return Some(scenery);
            }
        }
        if has_word_in(PLACE_WORDS) && (words.len() == 1 || has(Meaning::Is(Role::Player))) {
            return Some(Meaning::Is(Role::Decoration));
        }
    }
    let Some(place) = meanings.iter().rposition(Option::is_some) else {
        return is_main.then_some(Meaning::Main);
    };
    let head = meanings[place]?;
    let words_after = &words[place + 1..];
    if words_after.iter().any(|word| is_in(ABOUT_WORDS, word)) {
        return Some(Meaning::Is(Role::Decoration));
    }
    // The kind is the first other word that names a role, as "enemy" does in "enemy spawn".
    let kind = meanings[..place].iter().find_map(|meaning| match meaning {
        Some(Meaning::Is(role)) if *role != Role::Solid => Some(*role),
        _ => None,
    });
    Some(match (kind, head) {
        (Some(role), Meaning::SomeStart) => Meaning::Is(role),
        (None, Meaning::SomeStart) if words.len() == 1 && !is_in("entrance entry spawner", &words[0]) => {
            Meaning::Is(Role::Player)
        }
        // "Enter house" and "house inside" are places, and not houses.
        (_, Meaning::Obstacle) if has_word_in(WAY_WORDS) || has(Meaning::Door) || has(Meaning::SomeStart) => {
            Meaning::Is(Role::Decoration)
        }
        (_, Meaning::Is(Role::Player)) if !words_after.is_empty() => Meaning::SomeStart,
        // An entrance door is where the player comes in.
        (_, Meaning::Door | Meaning::Is(Role::Goal)) if has(Meaning::SomeStart) => Meaning::SomeStart,
        (Some(role), Meaning::Door) => Meaning::Is(if role == Role::Goal { role } else { Role::Decoration }),
        (_, Meaning::Collision | Meaning::Is(Role::Solid) | Meaning::Floor) => match kind {
            Some(role @ (Role::Hazard | Role::Ladder | Role::OneWay | Role::Spring | Role::Goal)) => Meaning::Is(role),
            Some(Role::Enemy | Role::Decoration) => Meaning::Is(Role::Decoration),
            _ if has_word_in(OTHERS) => Meaning::Is(Role::Decoration),
            // A "wall torch" is no wall, but "terrain fine" may be the ground.
            _ if head != Meaning::Collision && !words_after.is_empty() => Meaning::Main,
            _ => head,
        },
        (Some(role @ (Role::Hazard | Role::Enemy | Role::Checkpoint)), _) => Meaning::Is(role),
        _ => head,
    })
}

/// Whether a layer of scenery with this name is drawn in front of the player. A "Forest" is not.
pub(in crate::kits::stage) fn is_named_foreground(name: &str) -> bool {
    split(name).iter().any(|word| is_in(FOREGROUND_WORDS, word))
}

/// Whether a name says that something can be walked through, as "walkable" does.
pub(in crate::kits::stage) fn means_open(name: &str) -> bool {
    meaning(name) == Some(Meaning::Open)
}

/// Whether a name says no more than that something is a door.
#[cfg(feature = "map-game")]
pub(crate) fn means_a_door(name: &str) -> bool {
    meaning(name) == Some(Meaning::Door)
}

/// The role that a name suggests whatever the view. A door's is the goal.
#[cfg(feature = "map-game")]
pub(crate) fn role_suggested_by(name: &str) -> Option<Role> {
    match meaning(name)? {
        Meaning::Is(role) => Some(role),
        Meaning::Door => Some(Role::Goal),
        _ => None,
    }
}
