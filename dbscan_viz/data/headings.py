"""What a column's name says about it."""

import re
from functools import lru_cache
from typing import Literal, TypeAlias

Meaning: TypeAlias = Literal["x", "y", "z", "longitude", "latitude", "name", "id", "class", "generic", "other"]

_WORDS: dict[Meaning, str] = {
    "x": "x 横坐标 x坐标 x轴 x值",
    "y": "y 纵坐标 y坐标 y轴 y值",
    "z": "z z坐标 z轴",
    "longitude": "longitude long lon lng 经度",
    "latitude": "latitude lat 纬度",
    "name": "name names point 名称 名字 姓名 点 点名",
    "id": "id # no nr num number idx index row rownames unnamed obs sample 编号 序号 学号 样本 点号 样本编号 样本序号",
    "class": "class classes label labels cluster clusters target group category species type role truth "
    "类别 标签 簇 分类 类 类型 类标",
}
_MEANINGS = {word: meaning for meaning, words in _WORDS.items() for word in words.split()}
_FILLERS = {"coord", "coordinate", "coords", "pos", "position", "value", "axis", "deg", "true", "column", "col"}


@lru_cache(maxsize=1024)
def meaning(name: str) -> Meaning:
    """The meaning of a heading such as "CustomerID", "pickup_longitude" or "X (m)"."""
    bare = re.sub(r"[(\[（].*", "", name[:100]).strip()
    if re.fullmatch(r"(?:v|var|a|att|attr|col|column|field|列)?[ _]?[0-9]+", bare, re.IGNORECASE):
        return "generic"
    if bare.lower() in _MEANINGS:
        return _MEANINGS[bare.lower()]
    words = [word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[0-9]+|[^\W\da-zA-Z_]+", bare)]
    words = [word for word in words if word not in _FILLERS]
    found = [_MEANINGS.get(word, "other") for word in words]
    if len(found) == 1:
        return found[0]
    if words[:1] == ["unnamed"]:
        return "id"
    if "class" in found and found[-1] in ("class", "id", "name"):
        return "class"
    if found and (found[-1] in ("name", "longitude", "latitude") or words[-1] in ("id", "no")):
        return found[-1]
    return found[0] if found[:1] in (["longitude"], ["latitude"]) and words[0] != "long" else "other"


def is_telling(name: str) -> bool:
    """Whether a word is one that only a header would hold."""
    return meaning(name) not in ("other", "generic")
