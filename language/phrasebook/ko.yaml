# Model-translated. No native speaker has checked it.
name: Korean
script: hangul
common: 이거 이것 예요 에요 인가요 입니까
this: 이 이거 이건 이것 이게 그 그거 요거
requests:
  price: 얼마예요, 얼마에요, 얼마인가요, 얼마입니까, 얼마죠, 얼마야, 가격
  buy: 살게요, 구매하고 싶, 주문하고 싶, 주문할게요
  person: 상담원, 직원, 사람과
  hello: 안녕하세요
  thanks: 감사합니다, 고맙습니다
  stop: 수신거부
replies:
  notice: 이 답변은 상점의 AI 어시스턴트가 생성했습니다
  price: '가격: {total}.'
  option: '옵션:'
  choose: '주문 전에 옵션을 선택해 주세요:'
  extras: 결제 시 세금이나 배송비가 추가될 수 있습니다.
  order: '온라인 상점에서 주문해 주세요:'
  hello: 안녕하세요! 상점의 AI 어시스턴트입니다. 무엇을 도와드릴까요?
  welcome: 천만에요!
  which: 어떤 상품을 말씀하시나요?
  missing: 죄송합니다. 해당 상품을 찾을 수 없습니다.
  unclear: 죄송합니다. 이해하지 못했습니다.
  hint: 가격을 물어보시거나 상담원 연결을 요청하실 수 있습니다.
  handoff: 이 대화를 담당 팀에 전달했습니다.
  back: '담당 팀 복귀 시간(상점 기준):'
  attachment: 받았습니다. 저는 텍스트만 읽을 수 있습니다.
  follow_up: 아직 관심 있으신가요? 알림을 원치 않으시면 STOP이라고 답장해 주세요.
  opted_out: 알겠습니다. 더 이상 알림을 보내지 않겠습니다.
