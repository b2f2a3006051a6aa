# Model-translated. No native speaker has checked it.
name: Vietnamese
script: latin
letters: ơưđạảấầậếềệịọốộớờụủ
common: tôi bạn không có này cái là của và với cho muốn được bao nhiêu giá tiền hàng mua xin vậy mình
this: này đó kia ấy
requests:
  price: bao nhiêu tiền, giá bao nhiêu, bao nhiêu, bao tiền, giá
  buy: tôi muốn mua, tôi lấy, muốn đặt hàng, chốt đơn
  person: nhân viên, người thật
  hello: xin chào, chào shop, chào bạn
  thanks: cảm ơn, cám ơn
  stop: ngừng nhận tin
replies:
  notice: Câu trả lời do trợ lý AI của cửa hàng tạo
  price: 'Giá: {total}.'
  option: 'Phân loại:'
  choose: 'Vui lòng chọn phân loại trước khi đặt hàng:'
  extras: Thuế hoặc phí vận chuyển có thể được cộng thêm khi thanh toán.
  order: 'Đặt hàng tại cửa hàng trực tuyến:'
  hello: Xin chào! Tôi là trợ lý AI của cửa hàng. Tôi có thể giúp gì cho bạn?
  welcome: Không có gì!
  which: Bạn muốn hỏi sản phẩm nào?
  missing: Xin lỗi, tôi không tìm thấy sản phẩm đó.
  unclear: Xin lỗi, tôi chưa hiểu.
  hint: Bạn có thể hỏi giá hoặc yêu cầu gặp nhân viên.
  handoff: Tôi đã chuyển cuộc trò chuyện này cho nhân viên.
  back: 'Nhân viên trở lại lúc (giờ cửa hàng):'
  attachment: Đã nhận. Tôi chỉ đọc được văn bản.
  follow_up: Bạn còn quan tâm không? Trả lời STOP để không nhận lời nhắc.
  opted_out: Vâng, sẽ không có lời nhắc nữa.
