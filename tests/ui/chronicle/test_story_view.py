from app.engine.service.chronicle.story import StoryLine, StorySection
from app.engine.service.offers import Go, Offer, ScreenId
from app.ui.chronicle.story_view import StoryView
from app.ui.kit.buttons import Pressable
from app.ui.kit.layouts import column, scrolling


def test_a_long_story_is_laid_out_as_it_is_scrolled_down_to_its_last_line(qtbot):
    offers = [Offer(f"Hero {n}", Go(ScreenId.ROSTER, str(n))) for n in range(300)]
    lines = tuple(
        StoryLine(text="He fell. " * (n // 20 + 1), offer=o) for n, o in enumerate(offers)
    )
    taken = []
    story = StoryView(taken.append)
    qtbot.addWidget(area := scrolling(column(story)))
    area.resize(400, 500)
    area.show()
    story.show_sections([StorySection(heading="The fallen", lines=lines)])
    assert 10 < len(story.findChildren(Pressable)) < 150

    def scrolled_to_the_last():
        area.verticalScrollBar().setValue(area.verticalScrollBar().maximum())
        last = story.findChildren(Pressable)[-1]
        assert last.caption == "Hero 299"
        assert last.visibleRegion().boundingRect().height() >= last.height() - 2

    qtbot.waitUntil(scrolled_to_the_last)
    story.findChildren(Pressable)[-1].click()
    assert taken == offers[-1:]
