import pytest

from tuxwar_pbem.reading.typed import Wrong
from tuxwar_pbem.umpire.setup.plain_deadlines import in_plain_words, read_deadline

READ = {
    "0 18 * * SAT": (
        "Saturday 18:00|SATURDAYS AT 6PM.|6 p.m. every Sat|sat 18h|Sat. 18.00|saturday 1800|Saturday, 18:00:00|Sat 18"
        "|“Saturday\xa06\u202fPM”|Saturday evening at 6|Saturday 6 o’clock in the evening|Saturday - 18h00"
        "|Saturday １８：００|Saturday's @ 6pm|sat6pm|0 18 * * SAT|weekly on Saturday, 18:00 hrs"
    ),
    "0 20 * * *": "every day at 8pm|daily 20:00|8pm everyday|every night at 8|nightly at 8|Mon-Sun 8pm",
    "0 18 * * MON,THU": "Mon and Thu 6 pm|Thurs & Mon 18:00|mon/thu 6pm|Mon 6pm and Thu 6pm|Mondays, Thursdays 6pm",
    "30 9 * * MON,TUE,WED,THU,FRI": "weekdays 9.30am|Mon–Fri 09:30|Monday to Friday at 9:30 a.m.|weekdays 0930",
    "0 12 * * MON,FRI,SAT,SUN": "Fri-Mon noon|Fri through Mon 12 noon|weekends, Fri and Mon 12pm",
    "59 23 * * SUN": "Sunday midnight|Sunday 24:00|sun 12 midnight|Sunday night at midnight",
    "0 0 * * TUE,WED": "Tues, Weds 12am|tu we 00:00",
    "0 15 * * SAT": "Saturday afternoon at 3",
    "0 9,21 * * *": "every day at 9am and 9pm",
    "0 */6 * * *": "every 6 hours",
    "0 18 1,15 * *": "1st and 15th of the month at 6pm",
    "0 18 * * 0L": "last Sunday of every month 18:00",
    "0 18 * * 6#1,6#3": "1st and third Saturday of the month, 6pm",
}


@pytest.mark.parametrize(
    ("schedule", "words"), [(key, words) for key, all_ in READ.items() for words in all_.split("|")]
)
def test_plain_words_are_read(schedule, words):
    assert read_deadline(words) == (schedule, None) == read_deadline(in_plain_words(schedule))


def test_a_time_zone_may_be_among_the_words():
    assert read_deadline("Sat 18:00 (america/new_york)") == ("0 18 * * SAT", "America/New_York")
    assert read_deadline("Saturday/Sunday 18:00 UTC") == ("0 18 * * SAT,SUN", "UTC")


@pytest.mark.parametrize(
    ("words", "told"),
    [
        ("Saturday 6", "morning or evening"),
        ("Saturday 6:30", "morning or evening"),
        ("Saturday night 1am", "either of two days"),
        ("Saturday", "no time"),
        ("18:00", "which days"),
        ("", "which days"),
        ("Saturday 25:00", "not a time"),
        ("Saturday 13am", "not a time"),
        ("Saterday 18:00", "Is it Saturday"),
        ("every other Saturday 18:00", "same days"),
        ("every 3 days at 18:00", "same days"),
        ("Mon 6pm and Thu 8pm", "same time"),
        ("6pm Mon and 8pm Thu", "same time"),
        ("daily 6pm and 8:30pm", "same time"),
        ("daily except Sunday 6pm", "'except'"),
        ("next Saturday 6pm", "'next'"),
        ("Saturday 6pm EST", "'est'"),
        ("Saturday 6pm UTC+10:00", "'utc'"),
        ("Saturday 18:00-20:00", "one time"),
        ("Saturday 18:00 +01:00", "one time"),
        ("31st of the month 6pm", "every month has"),
    ],
)
def test_what_could_be_misread_is_refused(words, told):
    with pytest.raises(Wrong, match=told):
        read_deadline(words)
