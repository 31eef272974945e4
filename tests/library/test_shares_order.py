"""The values of `--by` come in their natural order."""

import csv
import io
import json

import pytest
from samples import sentences

import topicseg

ORDERS = {
    "en": [
        "Monday|Tuesday|Wednesday|Thursday|Friday|Saturday|Sunday",
        "Mon|Tues|Wed.|THURS|Sun|unknown|(blank)",
        "Jan|February|Sept|Dec|n/a",
        "November 2023|December 2023|January 2024|April 2024",
        "Nov-23|Dec-23|Jan-24|Apr-24",
        "Mar 5|Mar 12|Apr 2",
        "30 Dec 2023|2 Jan 2024|1st February 2024",
        "Sunday, December 31, 2023|Monday, January 1, 2024|Friday, February 2, 2024",
        "2023-12-31|2024-01-02|2024-10-01",
        "2024-01-02T09:30:00Z|2024-01-02T10:00:00.5Z|2024-01-03T01:00:00Z",
        "2024-01-02T01:00:00+09:00|2024-01-01T23:00:00-08:00|2024-01-02T08:00:00Z",
        "2023-03-01T01:00+09:00|2023-02-28T23:00-08:00|2023-03-01T13:00+05:30|2023-03-01T08:00Z",
        "2024-01-01 01:00+09|2023-12-31 20:00 UTC|2023-12-31 18:00 GMT-5",
        "Tue, 2 Jan 2024 01:00:00 +0900|Mon, 1 Jan 2024 23:00:00 -0800",
        "10:00 CET|9:00 AM EST|8:00 AM PST",
        "10:00 Jan 5 2024|09:00 Feb 1 2024",
        "09:00-17:00|10:00-11:00|13:00-14:00",
        "9:00-17:00|10:00-10:30|12:00-23:00",
        "500 MB|2 GB|1 TB",
        "0|900 bytes|1kB|1 KiB|1.5 GB|2 terabytes|unknown",
        "10 days|2 weeks|1 year",
        "<1 day|2-3 days|1 to 2 weeks|1 month-2 months|6+ months|2 years",
        "500 ms|45s|5m|1h|1h 30m|100 min",
        "5 mm|2 cm|1 m|0.5 km",
        "1 year 3 months|2 years 2 months|9 years 2 months",
        "2024-01-02 01:00+09:00|2024-01-01 23:00-08:00",
        "250 g|1,5 kg",
        "$900|$50k|$2M|$1bn",
        "31/12/2023|02/01/2024|13/01/2024|01/02/2024",
        "12/31/2023|1/2/2024|1/13/2024|2/1/2024",
        "28.12.23|02.01.24|01.02.24",
        "05.01.2024|02.06.2024|01.07.2024",
        "12.31.2023|01.02.2024",
        "12/01/2023|01/01/2024|02/01/2024",
        "1/2/2024 9:00 AM|1/2/2024 1:00 PM|1/13/2024 8:00 AM",
        "Sun Dec 31 23:00:00 +0000 2023|Mon Jan 01 08:00:00 +0000 2024",
        "11/2023|12/2023|01/2024",
        "11.2023|12.2023|01.2024",
        "Q3 2023|Q4 2023|Q1 2024",
        "Week 51 2023|Week 52 2023|Week 1 2024",
        "2023-W52|2024-W01|2024-W14",
        "12 AM|9 am|12 PM|1:30 p.m.",
        "-10|-2.5|0|.5|1.25|1.5|2|10|none",
        "1.5|2.1|3.10|3.9",
        "-5%|-1%|2.25%|2.5%|10%",
        "-$20|$5|$999.50|$1,200|$1,000,000",
        "0,25|1,5|999|1.200,5",
        "01|02|10",
        "1 star|2 stars|10 stars",
        "1st|2nd|3rd|4th",
        "<18|18-24|25-34|65+",
        "1-5|6-10|11-20|21-50",
        "500-1000|1000-2000|2000+",
        "1.2.3|1.9.12|1.10.11|2.0.0",
        "Floor 3|Room 2|Room 10",
        "Ada|April|Ben|May|Zoe",
    ],
    "fr": ["lun.|mar.|jeu.|dim.", "janvier 2024|février 2024|août 2024", "Jan|Feb|Mar|Apr"],
    "de": ["Montag|Dienstag|Freitag", "Mo|Di|So", "3. März 2024|1. Mai 2024|2. Dezember 2024"],
    "ru": ["январь|февраль|апрель", "9 января 2024|1 апреля 2024", "пн|вт|ср"],
    "zh": [
        "星期一|星期二|星期三|星期日",
        "一月|二月|三月|十二月",
        "2023年12月|2024年2月|2024年10月",
    ],
}


def themes_by(values, language="en"):
    cells = ["" if value == "(blank)" else value for value in reversed(values)] * 12
    texts = sentences((6, 6), language)
    records = [{"text": text, "when": cell} for text, cell in zip(texts, cells, strict=False)]
    return topicseg.themes(records, themes=2, by="when", language=language)


def in_json(found):
    return list(dict.fromkeys(share["value"] for share in json.loads(found.to_json())["shares"]))


@pytest.mark.parametrize(("language", "order"), [(k, x) for k in ORDERS for x in ORDERS[k]])
def test_a_column_is_in_its_natural_order(language, order):
    assert in_json(themes_by(order.split("|"), language)) == order.split("|")


@pytest.mark.parametrize(
    "dates",
    [
        "05/01/2024|12/01/2024|02/02/2024",
        "01/05/2024|01/12/2024|02/02/2024|unknown|(blank)",
        "1-5-24 9:00 AM|2-2-24 1:00 PM",
        "5/1|2/2",
    ],
)
def test_dates_whose_order_depends_on_a_guess_are_refused(dates):
    with pytest.raises(topicseg.TopicsegError, match="'when' can have their day or their month"):
        themes_by(dates.split("|"))


def test_every_output_has_that_order():
    days = ["Monday", "Thursday", "Friday"]
    found = themes_by(days)
    rows = csv.DictReader(io.StringIO(found.format("shares")))
    assert list(dict.fromkeys(row["when"] for row in rows)) == days
    for form in ("outline", "html"):
        assert sorted(days, key=found.format(form).index) == days
