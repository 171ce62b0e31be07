import pytest

from tests.browser.firefox import running_firefox

TAB = "\ue004"
FORGE_THE_SEAL = """const honest = window.fetch;
window.fetch = async (url, how) => {
    const reply = await honest(url, how);
    if (!String(url).endsWith("/record")) return reply;
    const record = await reply.json();
    const [header, claims, signature] = record.seal.split(".");
    const forged = (signature[0] === "A" ? "B" : "A") + signature.slice(1);
    return Response.json({...record, seal: [header, claims, forged].join(".")});
}"""


@pytest.fixture
def firefox(tmp_path):
    with running_firefox(tmp_path) as tab:
        yield tab
    assert tab.errors == []


def is_on_turn(firefox, after):
    """Waits for a table newer than the version `after`. False once the game is over."""
    ready = f"main[aria-busy=false]:not([data-version='{after}'])"
    firefox.matching(f"{ready} :is(.status.yours, .result)")
    return not firefox.texts(".result")


def findings(firefox, kind):
    firefox.matching(".findings li")
    return {name.strip(". ") for name in firefox.texts(f".findings .{kind} strong")}


def test_a_whole_game_is_played_in_firefox_and_passes_every_check(firefox, server):
    firefox.open(server.url)
    firefox.click(firefox.named("textbox", "Your name"))
    # At a full table she has the fewest turns.
    firefox.type(f"Ada{TAB}6")
    firefox.click(firefox.named("button", "Start game"))

    version, turns = None, 0
    while is_on_turn(firefox, version):
        version = firefox.evaluate("document.querySelector('main').dataset.version")
        firefox.click(firefox.matching(".hand button")[-1])
        rivals = firefox.matching(".place.askable")
        firefox.click(rivals[turns % len(rivals)])
        turns += 1
    books = [int(score) for score in firefox.texts(".result .score")]
    assert (len(books), sum(books)) == (6, 13)

    firefox.click(firefox.named("link", "Watch the replay"))
    checks = {"Commitment", "Shuffles", "Chain", "History", "Your entropy", "Seal", "Receipt"}
    assert findings(firefox, "holds") >= checks
    assert firefox.texts(".verdict") == ["Every check passed in this browser."]

    firefox.run_in_each_page(FORGE_THE_SEAL)
    firefox.reload()
    assert findings(firefox, "fails") == {"Seal"}
