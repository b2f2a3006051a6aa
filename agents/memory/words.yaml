# Patterns, for text that `normal` has been through. They refine the intent classifier's reading.

doubt: >-
  质量|做工|靠谱|靠不靠|可靠|耐用|耐穿|结实|会不会|容易(?:坏|破|掉|起)|掉色|褪色|起球|缩水|假货|假的|正品|真的假|真的[^，。]{0,6}吗|骗|担心|不放心|差评|有保障
  |\b(?:quality|genuine|authentic|fake|knock-?off|legit|scam|durable|reliable|worried|not sure|trust|bad reviews?|fall apart|is it really|any good)\b
pleased: >-
  成交|就它了|就这个|就要|下单了|拍了|付了|已付|已拍|那就来|那我[拍买要]|放心了|好的|好嘞|好吧|行吧|可以的|没问题|不错|太好了|谢谢|感谢|^(?:好|行|可以|嗯+)[。!~ ]*$|👍|👌|🤝
  |\b(?:deal|ok(?:ay)?|great|perfect|thanks?|sounds good|fair enough|agreed?|go ahead|will (?:take|order)|i'll (?:take|order)|let's do|send (?:me )?(?:the |an? )?(?:invoice|pi|link))\b
put_off: >-
  算了|不要了|不买|不用了|不需要|不行|不好|太贵|还是贵|有点贵|太慢|太久|等不了|来不及|再看看|再想想|再说|考虑|别家|别发|不放心|不信|骗
  |\b(?:no,? thanks?|no,? thank you|no deal|not (?:ok|okay|great|interested|now|sure|convinced)|too (?:expensive|high|much|slow|late|long)|think about|maybe later|elsewhere|another (?:supplier|shop|seller)|forget it|stop)\b
# A buyer who speaks of themselves or their plans says what is worth remembering.
personal: >-
  我|咱|打算|准备|想要|想买|用来|送给|给[^，。]{1,4}买|家里|下个?[周月]
  |\b(?:i|i'm|my|we|our)\b
# What two doubts may share without being alike.
filler: >-
  会不会|是不是|容易|这个|这件|这款|真的|[的了吗呢啊吧呀会是您你我]
  |\b(?:is|it|the|this|that|an?|are|does|do|will|would|you|your|i|to|of|really)\b
# What an export puts in place of a picture, a call or a deleted message, or says by itself.
placeholder: >-
  ^<[^<>]*>$|\b(?:image|video|audio|sticker|gif|document|contact card) omitted$|\(file attached\)$|^null$
  |^(?:this message was deleted|you deleted this message|missed (?:voice|video) call)
  |end-to-end encrypted|端到端加密|^(?:图像|图片|视频|音频|贴图|文档)已忽略$|^(?:此|这条)消息已删除|^你删除了
